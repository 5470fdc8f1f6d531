//! The questions that the Editor menu asks, and the requests that their answers send.

use std::path::{Path, PathBuf};

use reprise_engine::app::{Context, Next};
use reprise_engine::files::{Data, file_name, folder_of};
use reprise_engine::replay::level_ids;
use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::ui::{NameDialog, Question, Sender};
use reprise_engine::wording::printable;

use super::Message;
use super::changes::Change;
use super::rows::{LevelRow, Place, Row, Subject};
use crate::packs::{Medals, PACK_SUFFIX, title_of};

/// A dialog to open.
pub(super) enum Ask {
    /// The name of a new level in a folder, which is added to a pack's file if one is given.
    NewLevel(PathBuf, Option<PathBuf>),
    NewPack,
    CampaignLevel,
    /// A file, and what makes the change out of its old path and its new one.
    Rename(PathBuf, fn(PathBuf, PathBuf) -> Change),
    WhichPack(PathBuf),
    Medals(LevelRow),
    Author(PathBuf, String),
    Delete(String, Change),
}

type Answers = Vec<(&'static str, Message)>;

/// What can be done with a level or a pack.
pub(super) fn actions_on(row: &Row, sender: &Sender<Message>) -> Next {
    let answers = match &row.subject {
        Subject::Level(level) => level_actions(level),
        Subject::PackFile { path, author } => pack_actions(path, author),
        Subject::BrokenPack(path) => {
            vec![("Show why", Message::Play(path.clone())), delete_pack(path)]
        }
        Subject::Folder(path) => {
            let mut answers = vec![
                ("New level", Message::Ask(Ask::NewLevel(path.clone(), None))),
                ("Play", Message::Play(path.clone())),
                ("Share as a page", Message::SharePack(path.clone())),
            ];
            answers.extend(moves(path, &Place::Loose));
            answers
        }
        _ => return Next::Stay,
    };
    let heading: String = printable(&row.label).chars().take(32).collect();
    Question::new(&heading, Vec::new(), answers, sender).ask()
}

fn moves(path: &Path, place: &Place) -> [(&'static str, Message); 2] {
    let by = |steps| Message::Change(Change::Move(path.to_owned(), place.clone(), steps));
    [("Move up", by(-1)), ("Move down", by(1))]
}

fn level_actions(level: &LevelRow) -> Answers {
    let path = || level.path.clone();
    let mut answers = Vec::new();
    if !level.is_bundled {
        answers.push(("Edit", Message::Edit(path())));
        answers.push((
            "Rename",
            Message::Ask(Ask::Rename(path(), Change::RenameLevel)),
        ));
        let duplicate = Change::DuplicateLevel(level.clone());
        answers.push(("Duplicate", Message::Change(duplicate)));
    }
    match level.place {
        Place::Folder => {}
        Place::Loose => {
            answers.extend(moves(&level.path, &level.place));
            answers.push(("Add to a pack", Message::Ask(Ask::WhichPack(path()))));
            answers.push(("Share as a page", Message::ShareLevel(path())));
        }
        Place::Pack(..) => {
            answers.extend(moves(&level.path, &level.place));
            answers.push(("Medals", Message::Ask(Ask::Medals(level.clone()))));
            answers.push((
                "Take out of the pack",
                Message::Change(Change::TakeOutOfPack(level.clone())),
            ));
        }
    }
    if !level.is_bundled {
        let text = format!("{} leaves your list and your packs.", file_name(&path()));
        let delete = Ask::Delete(text, Change::DeleteLevel(path()));
        answers.push(("Delete", Message::Ask(delete)));
    }
    answers
}

fn pack_actions(path: &Path, author: &str) -> Answers {
    let pack = || path.to_owned();
    let new_level = Ask::NewLevel(folder_of(path).to_owned(), Some(pack()));
    let rename = Ask::Rename(pack(), Change::RenamePack);
    let set_author = Ask::Author(pack(), author.to_owned());
    let mut answers = vec![
        ("New level", Message::Ask(new_level)),
        ("Play", Message::Play(pack())),
        ("Share as a page", Message::SharePack(pack())),
        ("Rename", Message::Ask(rename)),
        ("Author", Message::Ask(set_author)),
        ("Duplicate", Message::Change(Change::DuplicatePack(pack()))),
    ];
    answers.extend(moves(path, &Place::Loose));
    answers.push(delete_pack(path));
    answers
}

fn delete_pack(path: &Path) -> (&'static str, Message) {
    let text = format!("{} leaves your list. Its levels stay.", file_name(path));
    (
        "Delete",
        Message::Ask(Ask::Delete(text, Change::DeletePack(path.to_owned()))),
    )
}

impl Ask {
    pub fn open(self, rows: &[Row], sender: &Sender<Message>, cx: &Context) -> Next {
        let to_menu = sender.clone();
        let send = move |change| to_menu.send(Message::Change(change));
        let suffixes = |suffix: &str| vec![suffix.to_owned()];
        match self {
            Self::NewLevel(folder, pack) => {
                let on_name = move |path| send(Change::NewLevel(path, pack.clone()));
                let name = unused_name("level", rows);
                NameDialog::ask("New level", &folder, &name, suffixes(".ron"), on_name)
            }
            Self::NewPack => {
                let folder = cx.folders.home.levels();
                let on_name = move |path| send(Change::NewPack(path));
                let name = unused_name("pack", rows);
                NameDialog::ask("New pack", &folder, &name, suffixes(PACK_SUFFIX), on_name)
            }
            Self::CampaignLevel => ask_campaign_level(&cx.folders.data, sender),
            Self::Rename(path, change) => {
                let title = title_of(&path);
                let suffix = file_name(&path)[title.len()..].to_owned();
                let from = path.clone();
                let on_name = move |to| send(change(from.clone(), to));
                NameDialog::ask("Rename", folder_of(&path), &title, vec![suffix], on_name)
            }
            Self::WhichPack(level) => ask_which_pack(&level, rows, sender),
            Self::Medals(level) => {
                let note = "Seconds for gold, silver and bronze. Left empty, your time decides.";
                let text = level.medals.map(medals_as_typed).unwrap_or_default();
                NameDialog::ask_for_text("Medals", note, &text, move |text| {
                    send(Change::SetMedals(level.clone(), parse_medals(text)?));
                    Ok(())
                })
            }
            Self::Author(path, author) => NameDialog::ask_for_text(
                "Author",
                "Shown with the pack's list, and at its end.",
                &author,
                move |text| {
                    send(Change::SetAuthor(path.clone(), text.to_owned()));
                    Ok(())
                },
            ),
            Self::Delete(text, change) => {
                let lines = vec![
                    text,
                    "The file is kept in the folder \"deleted\".".to_owned(),
                ];
                let answers = vec![("Delete", Message::Change(change))];
                Question::new("Delete?", lines, answers, sender).ask_defaulting_to_cancel()
            }
        }
    }
}

/// `level 1`, or else `level 2` and so on.
fn unused_name(stem: &str, rows: &[Row]) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    let is_free = |name: &String| rows.iter().all(|row| row.label != *name);
    names.find(is_free).expect("the numbers do not run out")
}

fn ask_campaign_level(data: &Data, sender: &Sender<Message>) -> Next {
    // The overlay's levels could only be listed by waiting on the disk.
    let ids = level_ids(&data.without_overlay());
    let copy = |id: &String| Message::Change(Change::CopyFromCampaign(id.clone()));
    let answers = ids.iter().map(|id| (id.as_str(), copy(id))).collect();
    Question::new("Copy", Vec::new(), answers, sender).ask()
}

fn ask_which_pack(level: &Path, rows: &[Row], sender: &Sender<Message>) -> Next {
    let mut answers = Vec::new();
    for row in rows {
        if let Subject::PackFile { path, .. } = &row.subject {
            let change = Change::AddToPack {
                level: level.to_owned(),
                pack: path.clone(),
            };
            answers.push((row.label.as_str(), Message::Change(change)));
        }
    }
    if answers.is_empty() {
        answers.push(("Make a pack first", Message::Ask(Ask::NewPack)));
    }
    Question::new("Add to", Vec::new(), answers, sender).ask()
}

fn medals_as_typed(medals: Medals) -> String {
    let hundredths = |ticks| (f64::from(ticks) * 100.0 / f64::from(TICKS_PER_SECOND)).round();
    medals
        .0
        .map(|ticks| (hundredths(ticks) / 100.0).to_string())
        .join(", ")
}

fn parse_medals(text: &str) -> Result<Option<Medals>, &'static str> {
    let to_ticks = |word: &str| {
        let seconds: f64 = word
            .parse()
            .ok()
            .filter(|seconds| (0.0..1e6).contains(seconds))?;
        Some((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
    };
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    match words.map(to_ticks).collect::<Option<Vec<u32>>>().as_deref() {
        Some([]) => Ok(None),
        Some(ticks @ &[gold, silver, bronze]) if ticks.is_sorted() => {
            Ok(Some(Medals([gold, silver, bronze])))
        }
        _ => Err("Type three numbers of seconds, from the least, such as 12.5, 20, 30"),
    }
}
