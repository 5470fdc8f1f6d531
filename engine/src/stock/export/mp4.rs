//! MP4 export, by piping images to `ffmpeg`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use tempfile::NamedTempFile;

use super::soundtrack::{SAMPLE_RATE, write_effects};
use super::{Progress, ReplayRenderer, VideoRange};
use crate::files::AtomicFile;
use crate::stock::View;
use crate::value::Vec2;
use crate::{Error, Result};

/// How much of `ffmpeg`'s error output is read.
const MAX_LOG_BYTES: u64 = 4096;

pub(crate) fn write_mp4<V: View>(
    renderer: &mut ReplayRenderer<V>,
    range: VideoRange,
    has_sound: bool,
    path: &Path,
    progress: Progress,
) -> Result<()> {
    let write_error = |error| Error::io("write the file", path, &error);
    let mut draft = AtomicFile::new(path)?;
    // `ffmpeg` needs a file of its own, on the real disk.
    let mut video = NamedTempFile::new().map_err(write_error)?;
    let log = tempfile::tempfile().map_err(write_error)?;

    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-y"]);
    add_video_input(&mut ffmpeg, renderer.size(), range.fps);
    // The temporary files have to outlive the program that reads them.
    let _audio_files = if has_sound {
        Some(add_audio(&mut ffmpeg, renderer, range, progress).map_err(write_error)?)
    } else {
        None
    };
    progress(0)?;
    add_output(&mut ffmpeg, video.path());
    let mut child = ffmpeg
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(log.try_clone().map_err(write_error)?)
        .spawn()
        .map_err(spawn_error)?;

    let mut pipe = child.stdin.take().expect("it was asked for");
    // The closure owns the pipe, which is therefore closed before `ffmpeg` is waited for.
    let piped = renderer.render_frames(range, progress, move |images| {
        for image in &images {
            pipe.write_all(image.bytes()).map_err(write_error)?;
        }
        Ok(())
    });
    let status = child.wait().map_err(write_error)?;
    // Ctrl+C makes `ffmpeg` fail too, so look for a cancellation first: it is the real cause.
    progress(0)?;
    if !status.success() {
        let cause = failure_cause(log, status).map_err(write_error)?;
        return Err(Error::new(format_args!("`ffmpeg` failed: {cause}"))
            .in_file(path.display())
            .unusable());
    }
    piped?;
    io::copy(&mut video, &mut draft).map_err(write_error)?;
    draft.commit()
}

/// Makes `ffmpeg` read raw RGBA frames from its standard input.
fn add_video_input(ffmpeg: &mut Command, size: Vec2, frames_per_second: u32) {
    ffmpeg
        .args(["-f", "rawvideo", "-pix_fmt", "rgba"])
        .args(["-s", &format!("{}x{}", size.x, size.y)])
        .args(["-r", &frames_per_second.to_string()])
        .args(["-i", "pipe:0"]);
}

/// Writes the sound effects and the music to temporary files, and makes `ffmpeg` mix them.
fn add_audio<V: View>(
    ffmpeg: &mut Command,
    renderer: &mut ReplayRenderer<V>,
    range: VideoRange,
    progress: Progress,
) -> io::Result<[NamedTempFile; 2]> {
    let mut effects_file = NamedTempFile::new()?;
    let mut music_file = NamedTempFile::new()?;
    write_effects(renderer, range, progress, &mut effects_file)?;
    ffmpeg
        .args(["-f", "s16le", "-ar", &SAMPLE_RATE.to_string(), "-ac", "1"])
        .arg("-i")
        .arg(file_argument(effects_file.path()));
    if let Some(name) = renderer.viewer.music()
        && let Some(music) = renderer.cx.assets.music(name)
    {
        music_file.write_all(music)?;
        ffmpeg
            .args(["-stream_loop", "-1", "-i"])
            .arg(file_argument(music_file.path()))
            .arg("-filter_complex")
            .arg("[2:a]volume=0.5[tune];[1:a][tune]amix=duration=first,volume=2");
    }
    ffmpeg.args(["-c:a", "aac", "-ac", "2"]);
    Ok([effects_file, music_file])
}

/// Makes `ffmpeg` write H.264 video to an MP4 file at `path`.
fn add_output(ffmpeg: &mut Command, path: &Path) {
    ffmpeg
        .args(["-vf", "scale=out_color_matrix=bt709"])
        .args(["-colorspace", "bt709", "-pix_fmt", "yuv420p"])
        .args(["-c:v", "libx264", "-preset", "veryfast", "-crf", "18"])
        .args(["-movflags", "+faststart", "-f", "mp4"])
        .arg(file_argument(path));
}

/// Adds the `file:` prefix, without which `ffmpeg` could take a path for an option or a URL.
fn file_argument(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

/// The first line of `ffmpeg`'s error output, or its exit status if it printed nothing.
fn failure_cause(mut log: File, status: ExitStatus) -> io::Result<String> {
    let mut output = Vec::new();
    log.rewind()?;
    log.take(MAX_LOG_BYTES).read_to_end(&mut output)?;
    match String::from_utf8_lossy(&output).lines().next() {
        Some(line) => Ok(line.to_owned()),
        None => Ok(status.to_string()),
    }
}

fn spawn_error(error: io::Error) -> Error {
    let cause = if error.kind() == io::ErrorKind::NotFound {
        "it is not installed".to_owned()
    } else {
        error.to_string()
    };
    let help = "install it (on Debian: `apt install ffmpeg`), \
                or write a `.gif`, which needs nothing";
    Error::new(format_args!("an MP4 is made with `ffmpeg`, and {cause}"))
        .help(help)
        .unusable()
}
