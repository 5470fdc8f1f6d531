//! A match between two real windows.

use super::desktop::Desktop;
use crate::sandbox::eventually;

#[test]
fn two_windows_go_from_level_to_level_and_record_the_same_runs() {
    let host = Desktop::new();
    let guest = host.another();
    let map = "map: [\"..P...F\", \"#######\"]";
    host.sandbox.write("pack/a.ron", format!("({map})"));
    host.sandbox
        .write("pack/b.ron", format!("(name: \"Second\", {map})"));
    let hosting = host.start("host pack --listen 127.0.0.1:0");
    host.await_log("--code");
    let log = host.sandbox.read("log");
    let join = log.lines().find_map(|line| line.strip_prefix("reprise "));
    let _joining = guest.start(join.unwrap());

    guest.await_log("Recording to");
    guest.tool("xdotool keydown d");
    host.await_log(" finished, hash");
    guest.tool("xdotool keyup d");
    guest.await_log(" finished, hash");
    // The last form is the replay's file.
    guest.tool("xdotool key F9 sleep 0.5 key Up sleep 0.2 key Return");
    guest.await_log("Ready to send");
    // The first row of the results is the next level. Before they show, the key does nothing.
    eventually("the next level", || {
        host.tool("xdotool key Return sleep 0.2");
        guest.sandbox.read("log").contains("/b_")
    });
    assert_eq!(hosting.end_with("TERM"), Some(0));
    guest.await_log(" unfinished, hash");

    let hashes = |desktop: &Desktop| {
        let recordings = desktop.sandbox.recordings();
        Vec::from_iter(recordings.iter().map(|verdict| verdict["hash"].clone()))
    };
    assert_eq!(hashes(&host).len(), 2);
    assert_eq!(hashes(&host), hashes(&guest));
    let shared = guest.sandbox.verdict("home/shared");
    assert_eq!(shared["hash"], hashes(&host)[0]);
}
