//! Every file in `replays/` is a regression test: drop one in, and accept its snapshot.

use reprise::Reprise;
use reprise::engine::replay::transcript;

#[test]
fn replays() {
    insta::glob!("../replays", "*.replay*", |path| {
        insta::assert_snapshot!(transcript::<Reprise>(path).unwrap());
    });
}
