use std::path::PathBuf;

use reprise_engine::app::print_error;
use reprise_engine::commands::{Exit, Shell, print};
use reprise_engine::files::{read_text, write_atomically};
use reprise_engine::text::Source;
use reprise_engine::wording::{count, printable};
use reprise_engine::{Error, Result};

use crate::authoring::Draft;
use crate::import::import;

#[derive(clap::Args)]
pub(super) struct Import {
    /// A Tiled .tmx, or a level.txt in the course format
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The level to write: NAME.ron or NAME.json
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// A course game's assets.txt, to take the tiles' sizes from its images
    #[arg(long, value_name = "FILE")]
    assets: Option<PathBuf>,
}

impl Import {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let ending = self
            .output
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if ending != "ron" && ending != "json" {
            let error =
                Error::new("this is no name for a level").help("end it in `.ron` or `.json`");
            return Err(error.in_file(self.output.display()).unusable());
        }
        let file = read_text(&self.input)?;
        let other_kind = || {
            Error::new("this is neither a Tiled map nor a course level")
                .in_file(file.name())
                .unusable()
        };
        let imported = import(&file, &self.input, self.assets.as_deref(), &shell.data)
            .ok_or_else(other_kind)?;
        let (text, warnings) = imported.map_err(Error::unusable)?;
        warnings
            .iter()
            .for_each(|warning| print_error("warning", warning));

        let draft = Draft::read(Source::new("", text.clone()), &shell.data)?;
        let text = if ending == "json" {
            draft.to_json()?
        } else {
            text
        };
        write_atomically(&self.output, text.as_bytes())?;
        let (size, warned) = (draft.size(), count(warnings.len(), "warning"));
        let warned = if warnings.is_empty() {
            String::new()
        } else {
            format!(", with {warned}")
        };
        print(printable(&format!(
            "Wrote {}: {} by {} cells{warned}",
            self.output.display(),
            size.x,
            size.y
        )))?;
        Ok(Exit::Yes)
    }
}
