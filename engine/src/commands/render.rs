//! The command `render`, which writes a picture, a video or a map of replays.

use std::path::PathBuf;
use std::slice;

use super::environment::{print_escaped, print_warnings};
use super::ghosts::{Choice, GhostPaths};
use super::progress::progress_bar;
use super::watchdog::Watchdog;
use super::{Environment, Exit};
use crate::app::{Context, Settings, catch_signals};
use crate::assets::Image;
use crate::files::{AtomicFile, Data, Kind, write_atomically};
use crate::replay::{LevelRef, LoadedReplay, PlayOn, ReplayFile, Route};
use crate::sim::{Run, Setup, Simulation, clock};
use crate::stock::export::{DEFAULT_GIF, DEFAULT_MP4, VideoDefaults};
use crate::stock::export::{ReplayRenderer, Trail, VideoRange, draw_map, write_gif, write_mp4};
use crate::stock::{self, View, Viewer, level_mismatch_warning, run_name};
use crate::stop::Stop;
use crate::wording::count;
use crate::{Error, Result};

/// Browsers slow down a GIF that asks for more frames a second.
const MAX_GIF_FPS: u32 = 50;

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
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(i32).range(1..=Settings::MAX_SCALE.into())
    )]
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
    /// Draw the whole level as a PNG, with the paths and deaths of the replay and of any number of
    /// ghosts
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

impl Format {
    fn kind(self) -> Kind {
        match self {
            Self::Png => Kind::Png,
            Self::Gif => Kind::Gif,
            Self::Mp4 => Kind::Mp4,
        }
    }

    fn defaults(self) -> VideoDefaults {
        match self {
            Self::Png | Self::Gif => DEFAULT_GIF,
            Self::Mp4 => DEFAULT_MP4,
        }
    }
}

/// What came of writing a file.
struct Written {
    exit: Exit,
    /// The file's size and content, for the user.
    summary: String,
}

impl Render {
    pub fn run<V: View>(self, environment: &Environment) -> Result<Exit> {
        let format = self
            .format()
            .map_err(|error| error.in_file(self.output.display()).unusable())?;
        format.kind().check_output(&self.output)?;
        let scale = self.scale.unwrap_or(format.defaults().scale);
        let cx = Context::without_app(&environment.data, stock::bindings::<V>())
            .map_err(Error::unusable)?;
        let Written { exit, summary } = if self.map {
            self.write_map::<V>(scale, &cx, environment)?
        } else {
            self.write_replay::<V>(format, scale, cx, environment)?
        };
        print_escaped(&format!("Wrote {}: {summary}", self.output.display()))?;
        Ok(exit)
    }

    /// The format that the output's name asks for, if the flags suit it.
    fn format(&self) -> Result<Format> {
        let extension = self.output.extension().unwrap_or_default();
        let format = match extension.to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("gif") => Format::Gif,
            Some("mp4") => Format::Mp4,
            _ => {
                let error = Error::new("the name does not say what to write");
                return Err(error.help("end it in `.png`, `.gif` or `.mp4`"));
            }
        };
        if self.map && format != Format::Png {
            return Err(Error::new("a map is one picture").help("end the name in `.png`"));
        }
        let has_video_flag = self.from.is_some() || self.to.is_some() || self.fps.is_some();
        if format == Format::Png && has_video_flag {
            let error = Error::new("a PNG shows one tick");
            return Err(error.help("choose it with `--tick`, or write a `.gif` or an `.mp4`"));
        }
        if format == Format::Gif && self.fps.is_some_and(|fps| fps > MAX_GIF_FPS) {
            let message = format!("a GIF has at most {MAX_GIF_FPS} frames a second");
            return Err(Error::new(message));
        }
        Ok(format)
    }

    /// The ticks to show. A `--to` past the end stops at the end. Any other tick has to exist.
    fn range(&self, format: Format, last_tick: u32) -> Result<VideoRange> {
        let (from, to) = match self.tick {
            Some(tick) => (tick, tick),
            None if format == Format::Png => (last_tick, last_tick),
            None => (self.from.unwrap_or(0), self.to.unwrap_or(last_tick)),
        };
        if from > last_tick {
            let message = format!("there is no tick {from}: the run ends at tick {last_tick}");
            return Err(Error::new(message));
        }
        if from > to {
            return Err(Error::new(format!("`--from {from}` is after `--to {to}`")));
        }
        Ok(VideoRange {
            from,
            to: to.min(last_tick),
            fps: self.fps.unwrap_or(format.defaults().fps),
        })
    }

    /// Writes one tick of the replay as a picture, or a stretch of it as a video.
    fn write_replay<V: View>(
        &self,
        format: Format,
        scale: i32,
        cx: Context,
        environment: &Environment,
    ) -> Result<Written> {
        let opened = ReplayFile::<V::Game>::open(&self.replay)?;
        let (verdict, end, _) = opened.verify_as_recorded(&environment.data, |_| {})?;
        let exit = Exit::warn(&verdict);
        let range = self
            .range(format, end.state().tick())
            .map_err(|error| error.in_file(self.replay.display()).unusable())?;

        let loaded = LoadedReplay::new(opened, &environment.data)?;
        let ghosts = self
            .ghosts
            .load(&loaded.level, &loaded.setup, environment)?;
        ghosts.warn_of_level_mismatches(&loaded.level, &loaded.setup, &cx.notices.notifier);
        let mut renderer = ReplayRenderer::<V> {
            viewer: Viewer::new(loaded.playback, ghosts),
            cx,
            scale,
            shows_inputs: self.inputs,
        };

        let size = format!("{}×{}", renderer.size().x, renderer.size().y);
        let summary = if format == Format::Png {
            self.write_png(&renderer.render_tick(range.from))?;
            format!("{size}, tick {}", range.from)
        } else {
            self.write_video(format, &mut renderer, range)?;
            let frames = count(range.count(), "frame");
            format!("{size}, {frames}, {}", clock(range.to - range.from))
        };
        Ok(Written { exit, summary })
    }

    /// Writes a GIF or an MP4, with a progress bar. Ctrl+C stops it, and leaves no file.
    fn write_video<V: View>(
        &self,
        format: Format,
        renderer: &mut ReplayRenderer<V>,
        range: VideoRange,
    ) -> Result<()> {
        let bar = progress_bar(range.count());
        let stop = Stop::on_flag(catch_signals()?);
        let stopped = Error::new("stopped, so nothing was written")
            .in_file(self.output.display())
            .unusable();
        let output = self.output.clone();
        let error = stopped.clone();
        // A seek on a slow level, or `ffmpeg`, may take long to come back.
        let give_up = move || {
            AtomicFile::remove_draft_of(&output);
            Some(Exit::report(&error))
        };
        let _watchdog = Watchdog::start(stop.clone(), Box::new(give_up));
        let on_progress = |frames: usize| {
            bar.inc(frames as u64);
            if stop.is_due() {
                return Err(stopped.clone());
            }
            Ok(())
        };
        if format == Format::Mp4 {
            write_mp4(renderer, range, !self.mute, &self.output, &on_progress)
        } else {
            write_gif(renderer, range, &self.output, &on_progress)
        }
    }

    /// Writes a map of many runs. The level is drawn as the last of the main replays has it.
    fn write_map<V: View>(
        &self,
        scale: i32,
        cx: &Context,
        environment: &Environment,
    ) -> Result<Written> {
        let data = &environment.data;
        let wanted_level = match &self.level {
            Some(level) => Some(environment.find_level(level)?),
            None => None,
        };
        let main_paths = slice::from_ref(&self.replay);
        let mut choice = Choice::<V::Game> {
            setup: None,
            level: wanted_level.as_ref(),
            max_count: 1,
            environment,
        };
        let last = choice.open(main_paths, Ok)?.remove(0);
        let level = last.level_or_bundled_id(data);
        let setup = last.setup(data, &PlayOn::Recorded)?;
        last.load_art(&setup.level, data);

        choice.level = Some(&level);
        choice.max_count = usize::MAX;
        let trace = |opened| TracedRun::new(&opened, &level, &setup, data);
        let mut runs = choice.open(main_paths, trace)?;
        let is_truncated = runs.iter().any(|run| run.truncation.is_some());
        let exit = if is_truncated { Exit::No } else { Exit::Yes };
        choice.setup = Some(&setup);
        runs.extend(choice.open(&self.ghosts.paths, trace)?);
        let mut trails = Vec::new();
        for run in runs {
            print_warnings(run.truncation.as_slice());
            print_warnings(run.mismatch.as_slice());
            trails.push(run.trail);
        }

        let title = match V::Game::level_name(&setup.level) {
            Some(name) => name.to_owned(),
            None => level.slug(),
        };
        let map = draw_map::<V>(&title, &setup, &trails, scale, cx)?;
        self.write_png(&map)?;
        let runs = count(trails.len(), "run");
        let summary = format!("{}×{}, {runs} of {level}", map.size().x, map.size().y);
        Ok(Written { exit, summary })
    }

    fn write_png(&self, image: &Image) -> Result<()> {
        write_atomically(&self.output, &image.to_png()?)
    }
}

/// All that a map needs of one replay, which is far less than the replay with its level.
struct TracedRun {
    trail: Trail,
    truncation: Option<Error>,
    /// A warning if the run's level is not the map's.
    mismatch: Option<Error>,
}

impl TracedRun {
    fn new<S: Simulation>(
        opened: &ReplayFile<S>,
        map_level: &LevelRef,
        map_setup: &Setup<S>,
        data: &Data,
    ) -> Result<Self> {
        let level = opened.level_or_bundled_id(data);
        let setup = opened.setup(data, &PlayOn::Recorded)?;
        let frames = opened.replay.inputs().frames_after(0);
        let mismatch = level_mismatch_warning(&level, &setup, map_level, map_setup);
        Ok(Self {
            trail: Trail {
                name: run_name(&opened.path),
                route: Route::trace(Run::new(&setup), frames),
            },
            truncation: opened.truncation.clone(),
            mismatch: mismatch.map(|warning| warning.in_file(opened.path.display())),
        })
    }
}
