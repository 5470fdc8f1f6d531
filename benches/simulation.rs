//! The first level, played through. Run it with and without `--features no-profiler` to see what idle scopes cost.

use criterion::Criterion;
use reprise::Reprise;
use reprise::engine::replay::Replay;
use reprise::engine::sim::Run;

fn main() {
    let (replay, setup) = Replay::<Reprise>::open("replays/1-1.replay.ron").unwrap();
    let mut run = Run::new(&setup);
    let start = run.state().clone();

    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("play 1-1", |bencher| {
        bencher.iter(|| {
            run.restore(&start);
            replay.inputs().frames_after(0).for_each(|frame| run.step(frame));
            assert!(run.state().finished());
        });
    });
    criterion.final_summary();
}
