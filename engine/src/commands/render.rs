use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::ghosts::{GhostPaths, open_replays};
use super::shell::{in_parallel, print, progress_bar};
use super::{Exit, Shell};
use crate::app::{Context, Settings, catch_signals};
use crate::assets::Image;
use crate::export::{Film, Shots, Trail, draw_map, write_gif, write_mp4};
use crate::files::write_atomically;
use crate::replay::{Against, LevelRef, LoadedReplay, Opened, Route};
use crate::sim::{Run, Simulation, clock};
use crate::stock::{self, View, Viewer, run_name, stranger};
use crate::wording::{count, printable};
use crate::{Error, Result};

/// Browsers slow a GIF down that asks for more.
const FASTEST_GIF: u32 = 50;

#[derive(clap::Args)]
pub(super) struct Render {
    /// A replay of either form. With --map, it may be a folder
    replay: PathBuf,
    /// NAME.png, NAME.gif or NAME.mp4. An MP4 needs ffmpeg
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The first tick of a film [default: 0]
    #[arg(long, value_name = "T")]
    from: Option<u32>,
    /// The last tick of a film [default: the run's last]
    #[arg(long, value_name = "T")]
    to: Option<u32>,
    /// Show just this tick [default for a PNG: the run's last]
    #[arg(long, value_name = "T", conflicts_with_all = ["from", "to"])]
    tick: Option<u32>,
    /// So many pixels to one of the game's [default: 1, or 3 for an MP4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=Settings::MAX_SCALE.into()))]
    scale: Option<i32>,
    #[command(flatten)]
    ghosts: GhostPaths,
    /// Show the held actions
    #[arg(long)]
    inputs: bool,
    /// Frames a second [default: 30 for a GIF, 60 for an MP4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
    /// Leave the sound out of an MP4
    #[arg(long)]
    mute: bool,
    /// Draw the whole level as a PNG, with the paths and deaths of the replay and of any number of ghosts
    #[arg(long, conflicts_with_all = ["from", "to", "tick", "inputs", "fps"])]
    map: bool,
    /// With --map and a folder, take the runs of this level [default: that of the last file]
    #[arg(long, requires = "map")]
    level: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Gif,
    Mp4,
}

impl Render {
    pub fn run<V: View>(self, shell: &Shell) -> Result<Exit> {
        let format = self
            .format()
            .map_err(|error| error.in_file(self.output.display()).unusable())?;
        let scale = self
            .scale
            .unwrap_or(if format == Format::Mp4 { 3 } else { 1 });
        let cx =
            Context::without_app(&shell.data, stock::bindings::<V>()).map_err(Error::unusable)?;
        let (exit, what) = match self.map {
            true => self.write_map::<V>(scale, &cx, shell)?,
            false => self.write_film::<V>(format, scale, cx, shell)?,
        };
        print(printable(&format!(
            "Wrote {}: {what}",
            self.output.display()
        )))?;
        Ok(exit)
    }

    fn format(&self) -> Result<Format> {
        let format = match self
            .output
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("png") => Format::Png,
            Some("gif") => Format::Gif,
            Some("mp4") => Format::Mp4,
            _ => {
                return Err(Error::new("the name does not say what to write")
                    .help("end it in `.png`, `.gif` or `.mp4`"));
            }
        };
        match format {
            Format::Gif | Format::Mp4 if self.map => {
                Err(Error::new("a map is one picture").help("end the name in `.png`"))
            }
            Format::Png if self.from.or(self.to).or(self.fps).is_some() => {
                Err(Error::new("a PNG shows one tick")
                    .help("choose it with `--tick`, or write a `.gif` or an `.mp4`"))
            }
            Format::Gif if self.fps > Some(FASTEST_GIF) => Err(Error::new(format_args!(
                "a GIF has at most {FASTEST_GIF} frames a second"
            ))),
            _ => Ok(format),
        }
    }

    /// A `--to` past the end stops at the end. Any other tick has to be there.
    fn shots(&self, format: Format, last: u32) -> Result<Shots> {
        let tick = self.tick.or((format == Format::Png).then_some(last));
        let (from, to) = (
            tick.or(self.from).unwrap_or(0),
            tick.or(self.to).unwrap_or(last),
        );
        if from > last {
            return Err(Error::new(format_args!(
                "there is no tick {from}: the run ends at tick {last}"
            )));
        }
        if from > to {
            return Err(Error::new(format_args!(
                "`--from {from}` is after `--to {to}`"
            )));
        }
        Ok(Shots {
            from,
            to: to.min(last),
            per_second: self
                .fps
                .unwrap_or(if format == Format::Gif { 30 } else { 60 }),
        })
    }

    fn write_film<V: View>(
        &self,
        format: Format,
        scale: i32,
        cx: Context,
        shell: &Shell,
    ) -> Result<(Exit, String)> {
        let opened = Opened::<V::Game>::open(&self.replay)?;
        let (verdict, end, _) = opened.judge_as_it_is(&shell.data, |_| {})?;
        let exit = Exit::warn(&verdict);
        let shots = self
            .shots(format, end.state().tick())
            .map_err(|error| error.in_file(self.replay.display()).unusable())?;
        let loaded = LoadedReplay::of(opened, &shell.data, 1)?;
        let ghosts = self.ghosts.load(&loaded.level, shell)?;
        ghosts.warn_of_strangers(&loaded.level, &loaded.setup, &cx.notices.notifier);
        let mut film = Film::<V> {
            viewer: Viewer::new(loaded.playback, ghosts),
            cx,
            scale,
            shows_inputs: self.inputs,
        };
        let size = format!("{}×{}", film.size().x, film.size().y);
        if format == Format::Png {
            self.save(&film.still(shots.from))?;
            return Ok((exit, format!("{size}, tick {}", shots.from)));
        }

        let (bar, is_stopped) = (progress_bar(shots.count()), catch_signals()?);
        let progress = |frames: usize| {
            bar.inc(frames as u64);
            let stopped = || {
                Error::new("stopped, so nothing was written")
                    .in_file(self.output.display())
                    .unusable()
            };
            if is_stopped.load(Ordering::Relaxed) {
                Err(stopped())
            } else {
                Ok(())
            }
        };
        let written = match format {
            Format::Mp4 => write_mp4(&mut film, shots, !self.mute, &self.output, &progress),
            _ => write_gif(&mut film, shots, &self.output, &progress),
        };
        bar.finish_and_clear();
        written.map(|()| {
            (
                exit,
                format!(
                    "{size}, {}, {}",
                    count(shots.count(), "frame"),
                    clock(shots.to - shots.from)
                ),
            )
        })
    }

    /// The level is drawn as the last of the main replays has it.
    fn write_map<V: View>(
        &self,
        scale: i32,
        cx: &Context,
        shell: &Shell,
    ) -> Result<(Exit, String)> {
        let data = &shell.data;
        let wanted = self
            .level
            .as_ref()
            .map(|level| LevelRef::find(level, Path::new(""), data))
            .transpose()?;
        let mut replays =
            open_replays::<V::Game>(std::slice::from_ref(&self.replay), wanted.as_ref(), shell)?;
        let last = replays
            .last()
            .expect("each path gives a replay or an error");
        let (level, setup) = (
            last.level_or_its_name(data),
            last.setup(data, &Against::ItsOwn)?,
        );
        replays.retain(|opened| opened.level_or_its_name(data).slug() == level.slug());
        let exit = if replays.iter().any(|opened| opened.cut.is_some()) {
            Exit::No
        } else {
            Exit::Yes
        };
        replays.extend(open_replays(&self.ghosts.paths, Some(&level), shell)?);

        let trace = |opened: &Opened<V::Game>| {
            let own = opened.setup(data, &Against::ItsOwn)?;
            let route = Route::trace(Run::new(&own), opened.replay.inputs().frames_after(0));
            let warning = stranger(&opened.level_or_its_name(data), &own, &level, &setup);
            Ok((
                Trail {
                    name: run_name(&opened.path),
                    route,
                },
                warning.map(|it| it.in_file(opened.path.display())),
            ))
        };
        let (trails, warnings): (Vec<_>, Vec<_>) = in_parallel(&replays, trace)
            .into_iter()
            .collect::<Result<_>>()?;
        warnings
            .iter()
            .flatten()
            .for_each(|warning| cx.notices.notifier.warn(warning));
        let title = V::Game::level_name(&setup.level).map_or_else(|| level.slug(), str::to_owned);
        let map = draw_map::<V>(&title, &setup, &trails, scale, cx)?;
        self.save(&map)?;
        Ok((
            exit,
            format!(
                "{}×{}, {} of {level}",
                map.size().x,
                map.size().y,
                count(trails.len(), "run")
            ),
        ))
    }

    fn save(&self, picture: &Image) -> Result<()> {
        write_atomically(&self.output, &picture.to_png()?)
    }
}
