//! Seeking, editing, branching and rewinding all give the same states as a straight run.

use std::ops::Range;

use super::*;
use crate::seeded;
use crate::sim::State;

const TICKS: u32 = 900;

/// A playback of random inputs. A cramped one has room for few snapshots, and has to thin them.
fn playback(seed: u64, is_cramped: bool) -> Playback<CorrectToy> {
    let replay = Replay::new("far", &endless(), busy_inputs(TICKS, seed));
    let shares = if is_cramped { 20_000 } else { 1 };
    Playback::with_shared_budget(replay, &endless(), shares)
}

/// The state at `tick`, played from tick 0 with no snapshots.
fn cold_run(inputs: &Inputs<ToyAction>, tick: u32) -> State<CorrectToy> {
    let mut run = Run::new(&endless());
    for frame in inputs.frames_after(0).take(tick as usize) {
        run.step(frame);
    }
    run.state().clone()
}

#[derive(Clone, Debug)]
enum Edit {
    Paint { key: ToyAction, is_held: bool },
    Insert,
    Delete,
}

/// An edit to some rows, and the tick to seek to after it.
#[derive(Clone, Debug)]
struct EditStep {
    edit: Edit,
    rows: Range<u32>,
    seek_tick: u32,
}

fn edit_step() -> impl Strategy<Value = EditStep> {
    let key = prop::sample::select(ToyAction::KEYS.to_vec());
    let paint = (key, any::<bool>()).prop_map(|(key, is_held)| Edit::Paint { key, is_held });
    let edit = prop_oneof![paint, Just(Edit::Insert), Just(Edit::Delete)];
    let parts = (edit, 0..TICKS + 50, 1..130_u32, 0..TICKS + 50);
    parts.prop_map(|(edit, start, length, seek_tick)| EditStep {
        edit,
        rows: start..start + length,
        seek_tick,
    })
}

fn with_key(frame: Frame<ToyAction>, key: ToyAction, is_held: bool) -> Frame<ToyAction> {
    if is_held {
        frame.with(key)
    } else {
        frame.without(key)
    }
}

impl EditStep {
    fn apply_to_inputs(&self, inputs: &Inputs<ToyAction>) -> Inputs<ToyAction> {
        let rows = self.rows.clone();
        let empty = Inputs::default();
        let edited = match self.edit {
            Edit::Paint { key, is_held } => {
                inputs.painted(rows, |frame| with_key(frame, key, is_held))
            }
            Edit::Insert => inputs.spliced(rows.start..rows.start, &empty.rows(rows)),
            Edit::Delete => inputs.spliced(rows, &empty),
        };
        edited.unwrap()
    }

    /// The same edit on a plain list of frames, as a reference.
    fn apply_to_frames(&self, frames: &mut Vec<Frame<ToyAction>>) {
        let start = self.rows.start as usize;
        let end = self.rows.end as usize;
        frames.resize(frames.len().max(start), Frame::EMPTY);
        match self.edit {
            Edit::Paint { key, is_held } => {
                frames.resize(frames.len().max(end), Frame::EMPTY);
                for frame in &mut frames[start..end] {
                    *frame = with_key(*frame, key, is_held);
                }
            }
            Edit::Insert => {
                frames.splice(start..start, vec![Frame::EMPTY; end - start]);
            }
            Edit::Delete => {
                frames.drain(start..end.min(frames.len()));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn random_seeks_equal_a_straight_run(
        seed: u64,
        is_cramped: bool,
        seeks in vec(0..TICKS + 50, 1..20),
    ) {
        let mut playback = playback(seed, is_cramped);
        for tick in seeks {
            playback.seek(tick);
            prop_assert_eq!(playback.run().state(), &cold_run(playback.inputs(), tick));
            playback.step();
            prop_assert_eq!(playback.run().state(), &cold_run(playback.inputs(), tick + 1));
        }
    }

    #[test]
    fn an_edited_replay_equals_a_cold_run_of_it_and_undoing_gives_the_first_back(
        seed: u64,
        is_cramped: bool,
        steps in vec(edit_step(), 1..8),
    ) {
        let mut playback = playback(seed, is_cramped);
        let mut history = History::default();
        let mut versions = vec![playback.inputs().clone()];
        let mut frames = Vec::from_iter(versions[0].frames_after(0));
        for step in steps {
            while !playback.is_indexed() {
                std::thread::yield_now();
            }
            let edited = step.apply_to_inputs(playback.inputs());
            step.apply_to_frames(&mut frames);
            prop_assert!(edited.frames_after(0).eq(frames.iter().copied()));
            history.record(playback.inputs(), &edited);
            versions.push(edited.clone());
            playback.edit(edited);
            playback.seek(step.seek_tick);
            prop_assert_eq!(playback.run().state(), &cold_run(playback.inputs(), step.seek_tick));
        }

        // An edit that changed nothing is not a step of the history.
        versions.dedup();
        for [earlier, later] in versions.array_windows().rev() {
            let (undone, _) = history.undo(later).unwrap();
            prop_assert_eq!(&undone, earlier);
        }
        prop_assert!(history.undo(&versions[0]).is_none());
        for [earlier, later] in versions.array_windows() {
            let (redone, _) = history.redo(earlier).unwrap();
            prop_assert_eq!(&redone, later);
        }
    }

    #[test]
    fn every_branch_verifies_from_tick_0_whatever_is_rewound(
        seed: u64,
        branch_tick in 0..=TICKS,
        retries in vec((0..200_u32, 1..200_u32), 1..5),
    ) {
        let home = tempfile::tempdir().unwrap();
        let mut original = playback(seed, false);
        original.seek(branch_tick);
        let mut branch = original.branch();
        let beginning = RecordingPrefix {
            inputs: branch.inputs().clone(),
            marks: [Mark::TakenOver].into(),
 runner_name: String::new(),
        };
        let (recorder, updates) = start_recorder(home.path(), beginning, Destination::Automatic);
        for (rewound_ticks, played_ticks) in retries {
            branch.seek(branch.tick().saturating_sub(rewound_ticks));
            recorder.rewind(branch.tick());
            for frame in busy_inputs(played_ticks, rewound_ticks.into()).frames_after(0) {
                branch.record(frame);
                recorder.record(branch.run().state());
            }
        }
        recorder.finish(branch.run().state(), Stop::default()).join();

        let Some(Update::Saved { path, .. }) = updates.try_iter().last() else {
            panic!("it was not saved");
        };
        let verdict = verify::<CorrectToy>(path);
        prop_assert_eq!(verdict.status(), Status::Ok);
        prop_assert_eq!(&played(&verdict).hash, &cold_run(branch.inputs(), u32::MAX).hash_hex());
        prop_assert_eq!(&played(&verdict).marks, &[Mark::Rewound, Mark::TakenOver]);

        original.seek(TICKS);
        prop_assert_eq!(original.run().state(), &cold_run(&busy_inputs(TICKS, seed), TICKS));
    }
}
