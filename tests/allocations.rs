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
use reprise::{Action, Picture, Reprise};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn once_the_pools_have_grown_a_whole_run_with_a_snapshot_a_tick_allocates_nothing() {
    for path in ["replays/1-1.replay.ron", "replays/deaths.replay.ron"] {
        let (replay, setup) = Replay::<Reprise>::open(path).unwrap();
        let mut run = Run::new(&setup);
        let (start, mut snapshot) = (run.state().clone(), run.state().clone());
        let mut play = || {
            run.restore(&start);
            for frame in replay.inputs().frames_after(0) {
                run.step(frame);
                snapshot.clone_from(run.state());
            }
        };
        assert!(
            allocations(&mut play) > 0,
            "the first run grows the pools, which shows that the counter counts"
        );
        assert_eq!(allocations(&mut play), 0, "{path}");
    }
}

#[test]
fn the_mapper_allocates_nothing() {
    let file = Source::new(
        "default.ron",
        include_str!("../bindings/default.ron").replace("turbo: {}", "turbo: { Shoot: 8 }"),
    );
    let mut mapper = Mapper::new(stock::bindings::<Picture>().changed_by(&file).unwrap().0);
    mapper.enter("play");
    let (down, pad) = (
        |key| RawInput::KeyDown {
            key,
            printed: Some('a'),
        },
        PadId(1),
    );
    let events = [
        [
            down(Key::D),
            RawInput::Text('d'),
            down(Key::J),
            down(Key::LControl),
            down(Key::S),
        ],
        [
            RawInput::PadDown(pad, PadButton::South),
            RawInput::PadMoved(pad, PadAxis::LeftX, -90),
            RawInput::MouseMoved(Vec2::ZERO),
            RawInput::FocusLost,
            RawInput::FocusGained,
        ],
    ];
    let mut frames_with_right = 0;
    let mut play = || {
        for &event in events.as_flattened() {
            mapper.handle(event);
            mapper.tick();
            frames_with_right +=
                usize::from(mapper.frame::<Action>(Vec2::ZERO).holds(Action::Right));
        }
    };
    // The first press of a key learns its label.
    play();
    assert_eq!(allocations(|| (0..100).for_each(|_| play())), 0);
    assert!(frames_with_right > 100);
}

#[test]
fn a_run_can_go_to_another_thread() {
    let (replay, setup) = Replay::<Reprise>::open("replays/1-1.replay.ron").unwrap();
    let mut run = Run::new(&setup);
    let worker = std::thread::spawn(move || {
        replay
            .inputs()
            .frames_after(0)
            .for_each(|frame| run.step(frame));
        run
    });
    assert!(worker.join().unwrap().state().finished());
}
