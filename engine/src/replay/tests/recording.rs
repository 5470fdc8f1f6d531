use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::*;
use crate::files::Home;
use crate::replay::recording::prune_to;

/// A run that is being recorded.
struct Take {
    run: Run<Sound>,
    recorder: Recorder<Sound>,
    news: Receiver<Update>,
}

impl Take {
    fn start(home: &Path, destination: Destination) -> Self {
        let (sender, news) = mpsc::channel();
        let level = LevelRef::Bundled("far".to_owned());
        let recorder = Recorder::start(
            level,
            endless(),
            Beginning::default(),
            destination,
            Home::at(home),
            move |news| drop(sender.send(news)),
        );
        Self {
            run: Run::new(&endless()),
            recorder,
            news,
        }
    }

    fn path(&self) -> PathBuf {
        match self.news.recv().unwrap() {
            Update::Started(path) => path,
            other => panic!("{other:?}"),
        }
    }

    fn play(&mut self, ticks: u32, seed: u64) {
        for frame in busy_inputs(ticks, seed).frames_after(0) {
            self.run.step(frame);
            self.recorder.record(self.run.state());
        }
    }

    /// The last thing that the recorder says.
    fn finish(self) -> Update {
        self.recorder.finish(self.run.state()).join().unwrap();
        self.news.try_iter().last().unwrap()
    }

    /// Waits until the open file holds the run as it is now.
    fn await_written(&self, path: &Path) {
        let deadline = Instant::now() + Duration::from_secs(20);
        while verify::<Sound>(path)
            .played
            .is_none_or(|played| played.hash != self.run.state().hash_text())
        {
            assert!(Instant::now() < deadline, "the recording was never written");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn a_rewound_recording_is_one_valid_run_both_open_and_finished() {
    let home = tempfile::tempdir().unwrap();
    let mut take = Take::start(home.path(), Destination::Automatic);
    let path = take.path();
    take.play(70, 1);
    let earlier = take.run.state().clone();
    take.play(100, 2);
    take.run.restore(&earlier);
    take.recorder.rewind(70);
    take.play(65, 3);
    take.await_written(&path);
    assert_eq!(verify::<Sound>(&path).status(), Status::Truncated);

    let live_hash = take.run.state().hash_text();
    assert!(matches!(take.finish(), Update::Saved { ticks: 135, hash, .. } if hash == live_hash));
    assert_eq!(played(&verify::<Sound>(&path)).marks, [Mark::Rewound]);
}

#[test]
fn a_desync_is_found_when_the_recording_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut take = Take::start(home.path(), Destination::Automatic);
    take.play(10, 1);
    let mut cheated = take.run.state().clone();
    cheated.world.spawn(());
    take.run.restore(&cheated);
    take.play(10, 2);
    assert!(
        matches!(take.finish(), Update::Trouble(error) if error.message().contains("does not replay as it was played"))
    );
}

#[test]
fn games_running_at_once_never_share_a_file_or_overwrite_one() {
    let home = tempfile::tempdir().unwrap();
    let wanted = home.path().join("run.replay");
    fs::write(&wanted, "precious").unwrap();
    for destination in [Destination::Automatic, Destination::Named(wanted.clone())] {
        let takes: Vec<Take> = (0..6)
            .map(|_| Take::start(home.path(), destination.clone()))
            .collect();
        let finish = |(mut take, ticks): (Take, u32)| {
            let path = take.path();
            take.play(ticks, 1);
            take.finish();
            path
        };
        let paths: Vec<PathBuf> = takes.into_iter().zip(1..).map(finish).collect();
        assert!(
            paths
                .iter()
                .map(|path| played(&verify::<Sound>(path)).ticks)
                .eq(1..=6)
        );
    }
    assert_eq!(fs::read(wanted).unwrap(), b"precious");
    assert!(home.path().join("run-7.replay").exists());
}

#[test]
fn recovery_takes_what_a_crash_left_and_not_what_a_running_game_holds() {
    let folder = tempfile::tempdir().unwrap();
    let (home, data) = (Home::at(folder.path()), Data::new(Sound::files()));
    let mut take = Take::start(folder.path(), Destination::Automatic);
    let path = take.path();
    take.play(100, 1);
    take.await_written(&path);
    // Not even if an earlier crash left a marker with the same path.
    fs::write(
        home.open_recordings().join("open-stale"),
        path.to_str().unwrap(),
    )
    .unwrap();
    assert!(recover::<Sound>(&home, &data).is_empty());

    // A crash leaves the same bytes, and a marker that nobody holds.
    let crashed = folder.path().join("crashed.replay");
    fs::copy(&path, &crashed).unwrap();
    fs::write(
        home.open_recordings().join("open-crashed"),
        crashed.to_str().unwrap(),
    )
    .unwrap();
    assert_eq!(recover::<Sound>(&home, &data), [Ok((crashed.clone(), 100))]);
    assert_eq!(verify::<Sound>(&crashed).status(), Status::Ok);
    take.finish();
    assert_eq!(fs::read_dir(home.open_recordings()).unwrap().count(), 0);
}

#[test]
fn an_unwritable_folder_warns_once_and_the_whole_run_is_saved_when_it_is_mended() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("replays"), "a file in the folder's place").unwrap();
    let mut take = Take::start(home.path(), Destination::Automatic);
    assert!(
        matches!(take.news.recv().unwrap(), Update::Trouble(error) if error.message().starts_with("cannot record"))
    );
    take.play(100, 1);
    assert!(take.news.recv_timeout(Duration::from_millis(600)).is_err());
    fs::remove_file(home.path().join("replays")).unwrap();
    assert!(matches!(take.finish(), Update::Saved { ticks: 100, .. }));
}

#[test]
fn a_levels_name_cannot_steer_the_recordings_path() {
    let slug = |name: &str| LevelRef::Bundled(name.to_owned()).slug();
    assert_eq!(
        [slug("../../etc/x_y"), slug("\u{1b}[2J"), slug("..")],
        ["etc-x-y", "2J", "level"]
    );
}

#[test]
fn pruning_spares_todays_best_named_and_damaged_recordings() {
    let folder = tempfile::tempdir().unwrap();
    let (home, data) = (Home::at(folder.path()), Data::new(Sound::files()));
    let write = |name: &str, fields: &str, wait: u32| {
        let text = format!("(level: \"near\", {fields} inputs: [({wait}, []), (10, [Right])])");
        crate::files::write_atomically(
            &home.replays().join(format!("{name}.replay")),
            text.as_bytes(),
        )
        .unwrap();
    };
    write("near_2026-01-01_10-00-00", "", 5);
    write("near_2026-01-02_10-00-00", "marks: [slowed],", 0);
    write("near_2026-01-02_10-00-00-2", "pinned: 1, marks: [tool],", 0);
    write("near_2026-01-03_10-00-00", "broken", 9);
    write("near_2026-01-04_10-00-00", "", 9);
    write("near_2026-01-09_10-00-00", "", 9);
    write("my favourite", "", 9);
    write("keep-near_2025-01-01_10-00-00", "", 9);
    let today = jiff::civil::date(2026, 1, 9);

    assert_eq!(prune_to::<Sound>(7, today, &home, &data), 0);
    assert_eq!(prune_to::<Sound>(5, today, &home, &data), 2);
    assert!(
        home.replays()
            .join("near_2026-01-04_10-00-00.replay")
            .exists()
    );
    assert_eq!(prune_to::<Sound>(0, today, &home, &data), 1);
    assert_eq!(list_recordings(&home).len(), 5);
    for spared in [
        "my favourite",
        "keep-near_2025-01-01_10-00-00",
        "near_2026-01-01_10-00-00",
        "near_2026-01-03_10-00-00",
        "near_2026-01-09_10-00-00",
    ] {
        assert!(
            home.replays().join(format!("{spared}.replay")).exists(),
            "{spared}"
        );
    }
}
