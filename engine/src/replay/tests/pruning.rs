//! Which recordings are pruned, and the cache that saves playing them again.

use std::fs;

use jiff::civil::{Date, date};

use super::*;
use crate::files::write_atomically;
use crate::replay::recording::prune_to;

const TODAY: Date = date(2026, 1, 9);

struct Folder {
    home: Home,
    data: Data,
    _temporary: tempfile::TempDir,
}

impl Folder {
    fn new() -> Self {
        let temporary = tempfile::tempdir().unwrap();
        Self {
            home: Home::at(temporary.path()),
            data: Data::new(CorrectToy::files()),
            _temporary: temporary,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.replays().join(format!("{name}.replay"))
    }

    /// Writes a run that was recorded on a `day` of January, with `suffix` after the game's name.
    fn record(&self, day: u8, suffix: &str, fields: &str, idle_ticks: u32) {
        let recorded = format!("recorded: \"2026-01-0{day}T10:00:00+09:00\"");
        let inputs = format!("inputs: [({idle_ticks}, []), (10, [Right])]");
        let text = format!("(level: \"near\", {recorded}, {fields}, {inputs})");
        let name = format!("near_2026-01-0{day}_10-00-00{suffix}");
        write_atomically(&self.path(&name), text.as_bytes()).unwrap();
    }

    fn prune_to(&self, max_recordings: usize) -> usize {
        prune_to::<CorrectToy>(max_recordings, TODAY, &self.home, &self.data)
    }

    /// Each recording's day and suffix.
    fn left(&self) -> Vec<String> {
        let short_name = |path: &PathBuf| {
            let name = path.file_stem().unwrap().to_string_lossy();
            name.replace("near_2026-01-0", "").replace("_10-00-00", "")
        };
        list_recordings(&self.home).iter().map(short_name).collect()
    }
}

#[test]
fn the_oldest_go_first_and_todays_and_damaged_ones_stay() {
    let folder = Folder::new();
    folder.record(1, "", "pinned: 1", 5);
    folder.record(2, "", "pinned: 1, marks: [slowed]", 0);
    folder.record(2, "-2", "pinned: 1", 7);
    folder.record(3, "", "broken", 9);
    folder.record(4, "", "pinned: 1", 9);
    folder.record(9, "", "pinned: 1", 9);

    assert_eq!(folder.prune_to(5), 0);
    assert_eq!(folder.prune_to(4), 1);
    assert_eq!(folder.left(), ["1", "2", "3", "4", "9"]);
    assert_eq!(folder.prune_to(0), 2);
    assert_eq!(folder.left(), ["1", "3", "9"]);
}

#[test]
fn the_best_of_every_seed_and_every_version_of_a_level_stays() {
    let folder = Folder::new();
    folder.record(1, "", "pinned: 1, seed: 7", 1);
    folder.record(2, "", "pinned: 1, seed: 8", 5);
    folder.record(3, "", "pinned: 1, seed: 8", 6);
    folder.record(4, "", "pinned: 2, seed: 7", 5);
    folder.record(5, "", "pinned: 3, seed: 7", 6);
    folder.record(6, "", "pinned: 3, seed: 7", 7);
    folder.prune_to(0);
    assert_eq!(folder.left(), ["1", "2", "4", "5"]);
}

#[test]
fn whatever_was_renamed_or_copied_stays_however_its_name_looks() {
    let folder = Folder::new();
    folder.record(1, "", "pinned: 1", 0);
    folder.record(2, "-1205", "pinned: 1", 9);
    folder.record(3, "-2", "pinned: 1", 9);
    folder.record(4, "", "pinned: 1", 9);
    folder.record(4, "-2", "pinned: 1", 9);
    folder.record(5, "", "pinned: 1", 9);
    let day = |day: u8| folder.path(&format!("near_2026-01-0{day}_10-00-00"));
    fs::rename(day(5), day(6)).unwrap();
    folder.prune_to(0);
    assert_eq!(folder.left(), ["1", "2-1205", "3-2", "4-2", "6"]);
}

#[test]
fn a_recording_is_played_again_only_once_its_file_has_changed() {
    let folder = Folder::new();
    folder.record(9, "", "pinned: 1", 5);
    let path = folder.path("near_2026-01-09_10-00-00");
    let is_known = || {
        FactsCache::read::<CorrectToy>(&folder.home)
            .get(&path)
            .is_some()
    };
    assert!(!is_known());
    folder.prune_to(0);
    assert!(is_known());
    folder.record(9, "", "pinned: 1", 50);
    assert!(!is_known());
}

#[test]
fn a_pruned_attempt_still_counts_once_and_stays_if_that_cannot_be_saved() {
    let folder = Folder::new();
    for day in 1..=4 {
        folder.record(day, "", "pinned: 1", day.into());
    }
    let attempts = || {
        let level = LevelRef::Bundled("near".to_owned());
        let (_, setup) =
            Replay::<CorrectToy>::open(folder.path("near_2026-01-01_10-00-00")).unwrap();
        let past = PastRuns::find(&level, &setup, &folder.home, &folder.data);
        past.splits.attempts().to_vec()
    };
    let before = attempts();
    assert_eq!(before.len(), 4);

    let history = folder.home.attempt_history("near");
    write_atomically(&history, b"(").unwrap();
    assert_eq!(folder.prune_to(0), 0);
    fs::remove_file(history).unwrap();
    assert_eq!(folder.prune_to(0), 3);
    assert_eq!(attempts(), before);
    // A recording that comes back from a backup is the same attempt.
    folder.record(2, "", "pinned: 1", 2);
    assert_eq!(attempts(), before);
}

#[test]
fn another_players_run_is_never_pruned() {
    let folder = Folder::new();
    folder.record(1, "", "pinned: 1", 5);
    folder.record(
        2,
        "",
        "pinned: 1, stamped: (finished: true, runner_id: 7)",
        9,
    );
    assert_eq!(folder.prune_to(0), 0);
}
