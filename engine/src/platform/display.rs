//! SFML aborts the process when it cannot open a display, so this finds out first.

/// Says why there is no display, if there is none.
#[cfg(all(unix, not(target_os = "macos")))]
pub(crate) fn check_display() -> Result<(), String> {
    use x11rb::connection::RequestConnection;
    use x11rb::reexports::x11rb_protocol::parse_display::parse_display;

    /// Display N may listen on port 6000 + N, and x11rb does not check that sum for overflow.
    const DISPLAY_LIMIT: u16 = 59_000;

    let name = std::env::var_os("DISPLAY").unwrap_or_default();
    if name.is_empty() {
        return Err("there is no display, as DISPLAY is not set".to_owned());
    }
    let name = name.display();
    let cannot_open = || format!("there is no display: `{name}` cannot be opened");
    let parsed = parse_display(None).map_err(|_| cannot_open())?;
    if parsed.display >= DISPLAY_LIMIT {
        return Err(cannot_open());
    }
    let (connection, _) = x11rb::connect(None).map_err(|_| cannot_open())?;
    match connection.extension_information("GLX") {
        Ok(Some(_)) => Ok(()),
        _ => Err(format!("the display `{name}` has no OpenGL")),
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(crate) fn check_display() -> Result<(), String> {
    Ok(())
}
