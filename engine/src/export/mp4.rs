//! MP4, by piping pictures to `ffmpeg`.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

use super::soundtrack::{RATE, write_effects};
use super::{Film, Progress, Shots};
use crate::files::Draft;
use crate::stock::View;
use crate::{Error, Result};

pub(crate) fn write_mp4<V: View>(
    film: &mut Film<V>,
    shots: Shots,
    has_sound: bool,
    path: &Path,
    progress: Progress,
) -> Result<()> {
    let failed = |error| Error::io("write the file", path, &error);
    let (draft, mut log) = (Draft::new(path)?, tempfile::tempfile().map_err(failed)?);
    let (size, rate) = (
        format!("{}x{}", film.size().x, film.size().y),
        shots.per_second.to_string(),
    );
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args([
        "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", &size, "-r", &rate, "-i",
        "pipe:0",
    ]);
    // The files have to outlive the program that reads them.
    let _audio = has_sound
        .then(|| add_audio(film, shots, &mut ffmpeg))
        .transpose()
        .map_err(failed)?;
    ffmpeg.args([
        "-vf",
        "scale=out_color_matrix=bt709",
        "-colorspace",
        "bt709",
        "-pix_fmt",
        "yuv420p",
    ]);
    ffmpeg.args([
        "-c:v",
        "libx264",
        "-preset",
        "veryfast",
        "-crf",
        "18",
        "-movflags",
        "+faststart",
        "-f",
        "mp4",
    ]);
    ffmpeg
        .arg(as_file(draft.path()))
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    let mut child = ffmpeg
        .stderr(log.try_clone().map_err(failed)?)
        .spawn()
        .map_err(cannot_start)?;

    let mut pipe = child.stdin.take().expect("it was asked for");
    let piped = film.shoot(shots, progress, |pictures| {
        pictures
            .iter()
            .try_for_each(|it| pipe.write_all(it.bytes()))
            .map_err(failed)
    });
    drop(pipe);
    let status = child.wait().map_err(failed)?;
    // Ctrl+C ends `ffmpeg` too, and is then the better reason.
    progress(0)?;
    if !status.success() {
        let mut said = Vec::new();
        log.rewind()
            .and_then(|()| log.take(4096).read_to_end(&mut said))
            .map_err(failed)?;
        let cause = String::from_utf8_lossy(&said)
            .lines()
            .next()
            .map_or(status.to_string(), str::to_owned);
        return Err(Error::new(format_args!("`ffmpeg` failed: {cause}"))
            .in_file(path.display())
            .unusable());
    }
    piped.and_then(|()| draft.commit())
}

fn add_audio<V: View>(
    film: &mut Film<V>,
    shots: Shots,
    ffmpeg: &mut Command,
) -> io::Result<[NamedTempFile; 2]> {
    let (mut effects, mut music) = (NamedTempFile::new()?, NamedTempFile::new()?);
    write_effects(film, shots, &mut effects)?;
    ffmpeg
        .args(["-f", "s16le", "-ar", &RATE.to_string(), "-ac", "1", "-i"])
        .arg(as_file(effects.path()));
    if let Some(tune) = film
        .viewer
        .music()
        .and_then(|name| film.cx.assets.music(name))
    {
        music.write_all(tune)?;
        ffmpeg
            .args(["-stream_loop", "-1", "-i"])
            .arg(as_file(music.path()));
        ffmpeg.args([
            "-filter_complex",
            "[2:a]volume=0.5[tune];[1:a][tune]amix=duration=first,volume=2",
        ]);
    }
    ffmpeg.args(["-c:a", "aac", "-ac", "2"]);
    Ok([effects, music])
}

/// Without the prefix, `ffmpeg` could take a path for an option or an address.
fn as_file(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

fn cannot_start(error: io::Error) -> Error {
    let cause = if error.kind() == io::ErrorKind::NotFound {
        "it is not installed".to_owned()
    } else {
        error.to_string()
    };
    Error::new(format_args!("an MP4 is made with `ffmpeg`, and {cause}"))
        .help(
            "install it (on Debian: `apt install ffmpeg`), or write a `.gif`, which needs nothing",
        )
        .unusable()
}
