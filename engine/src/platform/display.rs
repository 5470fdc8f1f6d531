//! SFML aborts the process when it cannot open a display, so this finds out first.

/// Says why there is no display, if there is none.
#[cfg(all(unix, not(target_os = "macos")))]
pub(crate) fn check_display() -> Result<(), String> {
    use x11rb::connection::RequestConnection;

    let Some(name) = std::env::var_os("DISPLAY").filter(|name| !name.is_empty()) else {
        return Err("there is no display, as DISPLAY is not set".to_owned());
    };
    let name = name.display();
    // Display N may listen on port 6000 + N, and x11rb does not check that sum.
    let is_possible = x11rb::reexports::x11rb_protocol::parse_display::parse_display(None)
        .is_ok_and(|it| it.display < 59_000);
    let connection = is_possible.then(|| x11rb::connect(None).ok()).flatten();
    let (connection, _) =
        connection.ok_or_else(|| format!("there is no display: `{name}` cannot be opened"))?;
    let opengl = connection.extension_information("GLX").ok().flatten();
    opengl
        .map(drop)
        .ok_or_else(|| format!("the display `{name}` has no OpenGL"))
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(crate) fn check_display() -> Result<(), String> {
    Ok(())
}
