//! Steady play allocates nothing: not in a tick, a snapshot or the mapper.

#![allow(
    unsafe_code,
    reason = "a counting allocator cannot be written without it"
)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use reprise::engine::input::{Key, Mapper, PadAxis, PadButton, PadId, RawInput};
use reprise::engine::replay::Replay;
use reprise::engine::sim::Run;
use reprise::engine::stock;
use reprise::engine::text::Source;
use reprise::engine::value::Vec2;
use reprise::{Action, Reprise, RepriseView};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

/// Counts each thread's allocations.
struct CountingAllocator;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn count_allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn once_the_pools_have_grown_a_whole_run_with_a_snapshot_a_tick_allocates_nothing() {
    for path in ["replays/1-1.replay.ron", "replays/deaths.replay.ron"] {
        let (replay, setup) = Replay::<Reprise>::open(path).unwrap();
        let mut run = Run::new(&setup);
        let start = run.state().clone();
        let mut snapshot = run.state().clone();
        let mut play = || {
            run.restore(&start);
            for frame in replay.inputs().frames_after(0) {
                run.step(frame);
                snapshot.clone_from(run.state());
            }
        };
        assert!(
            count_allocations(&mut play) > 0,
            "the first run grows the pools, which shows that the counter counts"
        );
        assert_eq!(count_allocations(&mut play), 0, "{path}");
    }
}

#[test]
fn the_mapper_allocates_nothing() {
    let defaults = include_str!("../bindings/default.ron");
    let with_turbo = defaults.replace("turbo: {}", "turbo: { Shoot: 8 }");
    let file = Source::new("default.ron", with_turbo);
    let (bindings, _) = stock::bindings::<RepriseView>().changed_by(&file).unwrap();
    let mut mapper = Mapper::new(bindings);
    mapper.enter("play");

    let down = |key| RawInput::KeyDown {
        key,
        printed: Some('a'),
    };
    let pad = PadId(1);
    let events = [
        down(Key::D),
        RawInput::Text('d'),
        down(Key::J),
        down(Key::LControl),
        down(Key::S),
        RawInput::PadDown(pad, PadButton::South),
        RawInput::PadMoved(pad, PadAxis::LeftX, -90),
        RawInput::MouseMoved(Vec2::ZERO),
        RawInput::FocusLost,
        RawInput::FocusGained,
    ];
    let mut frames_with_right = 0;
    let mut play = |rounds: u32| {
        for _ in 0..rounds {
            for event in events {
                mapper.handle(event);
                mapper.tick();
                if mapper.frame::<Action>(Vec2::ZERO).holds(Action::Right) {
                    frames_with_right += 1;
                }
            }
        }
    };
    // The first press of a key stores its label, which may allocate.
    play(1);
    assert_eq!(count_allocations(|| play(100)), 0);
    assert!(frames_with_right > 100);
}

#[test]
fn a_run_can_go_to_another_thread() {
    let (replay, setup) = Replay::<Reprise>::open("replays/1-1.replay.ron").unwrap();
    let mut run = Run::new(&setup);
    let worker = std::thread::spawn(move || {
        for frame in replay.inputs().frames_after(0) {
            run.step(frame);
        }
        run
    });
    assert!(worker.join().unwrap().state().finished());
}
