//! However a tick is reached (by seeking, editing, branching or rewinding), it is the tick of a straight run.

use std::sync::mpsc;

use super::*;
use crate::files::Home;
use crate::seeded;
use crate::sim::State;

const TICKS: u32 = 900;

/// With so many sharers there is room for only a few snapshots, so the index has to thin them.
fn playback(seed: u64, is_cramped: bool) -> Playback<Sound> {
    let replay = Replay::new("far", &endless(), busy_inputs(TICKS, seed));
    Playback::sharing(replay, &endless(), if is_cramped { 20_000 } else { 1 })
}

fn cold_run(inputs: &Inputs<Push>, tick: u32) -> State<Sound> {
    let mut run = Run::new(&endless());
    inputs
        .frames_after(0)
        .take(tick as usize)
        .for_each(|frame| run.step(frame));
    run.state().clone()
}

#[derive(Clone, Debug)]
enum Edit {
    Paint(Push, bool),
    Insert,
    Delete,
}

fn edits() -> impl Strategy<Value = Vec<(Edit, u32, u32, u32)>> {
    let paint = (prop::sample::select(Push::KEYS.to_vec()), any::<bool>())
        .prop_map(|(key, on)| Edit::Paint(key, on));
    let edit = prop_oneof![paint, Just(Edit::Insert), Just(Edit::Delete)];
    prop::collection::vec((edit, 0..TICKS + 50, 1..130_u32, 0..TICKS + 50), 1..8)
}

/// The same edit on a plain list of frames.
fn by_hand(edit: &Edit, rows: std::ops::Range<usize>, frames: &mut Vec<Frame<Push>>) {
    frames.resize(
        frames.len().max(if let Edit::Paint(..) = edit {
            rows.end
        } else {
            rows.start
        }),
        Frame::EMPTY,
    );
    match *edit {
        Edit::Paint(key, on) => frames[rows]
            .iter_mut()
            .for_each(|it| *it = if on { it.with(key) } else { it.without(key) }),
        Edit::Insert => drop(frames.splice(rows.start..rows.start, rows.map(|_| Frame::EMPTY))),
        Edit::Delete => drop(frames.drain(rows.start..rows.end.min(frames.len()))),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn random_seeks_equal_a_straight_run(seed: u64, is_cramped: bool, seeks in prop::collection::vec(0..TICKS + 50, 1..20)) {
        let mut playback = playback(seed, is_cramped);
        for tick in seeks {
            playback.seek(tick);
            prop_assert_eq!(playback.run().state(), &cold_run(playback.inputs(), tick));
            playback.step();
            prop_assert_eq!(playback.run().state(), &cold_run(playback.inputs(), tick + 1));
        }
    }

    #[test]
    fn an_edited_replay_equals_a_cold_run_of_it_and_undoing_gives_the_first_back(seed: u64, is_cramped: bool, edits in edits()) {
        let (mut playback, mut history) = (playback(seed, is_cramped), History::default());
        let mut versions = vec![playback.inputs().clone()];
        let mut frames = Vec::from_iter(versions[0].frames_after(0));
        for (edit, start, length, seek) in edits {
            while !playback.is_indexed() {
                std::thread::yield_now();
            }
            let (old, rows) = (playback.inputs(), start..start + length);
            let new = match edit {
                Edit::Paint(key, on) => old.painted(rows, |it| if on { it.with(key) } else { it.without(key) }),
                Edit::Insert => old.spliced(start..start, &Inputs::default().rows(rows)),
                Edit::Delete => old.spliced(rows, &Inputs::default()),
            }.unwrap();
            by_hand(&edit, start as usize..(start + length) as usize, &mut frames);
            prop_assert!(new.frames_after(0).eq(frames.iter().copied()));
            history.note(old, &new);
            versions.push(new.clone());
            playback.edit(new);
            playback.seek(seek);
            prop_assert_eq!(playback.run().state(), &cold_run(playback.inputs(), seek));
        }
        versions.dedup();
        for [earlier, later] in versions.array_windows().rev() {
            prop_assert_eq!(&history.undo(later).unwrap().0, earlier);
        }
        prop_assert!(history.undo(&versions[0]).is_none());
        for [earlier, later] in versions.array_windows() {
            prop_assert_eq!(&history.redo(earlier).unwrap().0, later);
        }
    }

    #[test]
    fn every_branch_verifies_from_tick_0_whatever_is_rewound(
        seed: u64,
        from in 0..=TICKS,
        takes in prop::collection::vec((0..200_u32, 1..200_u32), 1..5),
    ) {
        let (home, (sender, news)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let mut original = playback(seed, false);
        original.seek(from);
        let mut branch = original.branch();
        let beginning = Beginning { inputs: branch.inputs().clone(), marks: [Mark::TakenOver].into() };
        let (level, tell) = (LevelRef::Bundled("far".to_owned()), move |news| drop(sender.send(news)));
        let recorder = Recorder::start(level, endless(), beginning, Destination::Automatic, Home::at(home.path()), tell);
        for (back, on) in takes {
            branch.seek(branch.tick().saturating_sub(back));
            recorder.rewind(branch.tick());
            for frame in busy_inputs(on, back.into()).frames_after(0) {
                branch.record(frame);
                recorder.record(branch.run().state());
            }
        }
        recorder.finish(branch.run().state()).join().unwrap();
        let Some(Update::Saved { path, .. }) = news.try_iter().last() else { panic!("it was not saved") };
        let verdict = verify::<Sound>(path);
        prop_assert_eq!(verdict.status(), Status::Ok);
        prop_assert_eq!(&played(&verdict).hash, &cold_run(branch.inputs(), u32::MAX).hash_text());
        prop_assert_eq!(&played(&verdict).marks, &[Mark::Rewound, Mark::TakenOver]);

        original.seek(TICKS);
        prop_assert_eq!(original.run().state(), &cold_run(&busy_inputs(TICKS, seed), TICKS));
    }
}
