//! Running a batch of jobs on every core, and reporting each as soon as its turn comes.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::batch::BatchItem;
use super::environment::print_note;
use super::progress::progress_bar;
use crate::Result;

/// A job that takes longer than this is slow, and stops holding up the others.
const SLOW: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Each slow job gets a thread of its own, up to this many, since each holds a whole world.
const MAX_EXTRA_THREADS: usize = 16;

/// Works on every item, and calls `report` with each result. Returns the results in order.
///
/// Reports are in order too, except that a slow file from a folder is reported when it is done.
pub(super) fn work_through<R: Send>(
    items: &[BatchItem],
    work: impl Fn(&BatchItem) -> R + Sync,
    mut report: impl FnMut(&BatchItem, &R) -> Result<()>,
) -> Result<Vec<R>> {
    let slots: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
    let slot = |index: usize| slots[index].lock().unwrap_or_else(PoisonError::into_inner);
    let run_job = |index: usize| {
        let result = work(&items[index]);
        *slot(index) = Some(result);
    };
    let mut report_job = |index: usize| match &*slot(index) {
        Some(result) => report(&items[index], result),
        None => Ok(()),
    };
    run_queue(items, SLOW, &run_job, &mut report_job)?;
    Ok((0..items.len())
        .filter_map(|index| slot(index).take())
        .collect())
}

fn run_queue(
    items: &[BatchItem],
    slow: Duration,
    run_job: &(dyn Fn(usize) + Sync),
    report: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<()> {
    if items.len() == 1 {
        run_job(0);
        return report(0);
    }
    let next_job = AtomicUsize::new(0);
    let start_times: Vec<OnceLock<Instant>> = items.iter().map(|_| OnceLock::new()).collect();
    let (on_done, done) = mpsc::channel();
    let take_jobs = || {
        loop {
            let index = next_job.fetch_add(1, Ordering::Relaxed);
            let Some(start_time) = start_times.get(index) else {
                return;
            };
            start_time.get_or_init(Instant::now);
            let _done = SendOnDrop(&on_done, index);
            run_job(index);
        }
    };

    let bar = progress_bar(items.len());
    let mut order = ReportOrder::new(items);
    thread::scope(|scope| {
        for _ in 0..rayon::current_num_threads().min(items.len()) {
            scope.spawn(take_jobs);
        }
        while !order.is_complete() {
            if let Ok(index) = done.recv_timeout(POLL_INTERVAL) {
                order.done.insert(index);
                bar.inc(1);
            }
            let is_slow = |index: usize| {
                start_times[index]
                    .get()
                    .is_some_and(|time| time.elapsed() > slow)
            };
            if let Some(index) = order.first_pending().filter(|&index| is_slow(index)) {
                let note = format!("still working on {}", items[index].path.display());
                bar.suspend(|| print_note(&note));
                order.slow.insert(index);
                if order.slow.len() <= MAX_EXTRA_THREADS {
                    scope.spawn(take_jobs);
                }
            }
            while let Some(index) = order.next_to_report() {
                if let Err(error) = bar.suspend(|| report(index)) {
                    next_job.store(items.len(), Ordering::Relaxed);
                    return Err(error);
                }
            }
        }
        Ok(())
    })
}

/// Says that a job is over even if it panics, or the batch would wait for it for ever.
struct SendOnDrop<'a>(&'a mpsc::Sender<usize>, usize);

impl Drop for SendOnDrop<'_> {
    fn drop(&mut self) {
        let _ = self.0.send(self.1);
    }
}

/// Decides which job is reported next. Jobs are named by their indices.
struct ReportOrder<'a> {
    items: &'a [BatchItem],
    unreported: BTreeSet<usize>,
    done: BTreeSet<usize>,
    slow: BTreeSet<usize>,
}

impl<'a> ReportOrder<'a> {
    fn new(items: &'a [BatchItem]) -> Self {
        Self {
            items,
            unreported: (0..items.len()).collect(),
            done: BTreeSet::new(),
            slow: BTreeSet::new(),
        }
    }

    fn is_complete(&self) -> bool {
        self.unreported.is_empty()
    }

    /// The first job that is neither done nor known to be slow.
    fn first_pending(&self) -> Option<usize> {
        let mut unreported = self.unreported.iter().copied();
        unreported.find(|index| !self.done.contains(index) && !self.slow.contains(index))
    }

    fn next_to_report(&mut self) -> Option<usize> {
        // A script may match lines with the files that it named, so those keep their places.
        let can_wait = |index: &usize| {
            self.slow.contains(index)
                && !self.done.contains(index)
                && self.items[*index].is_from_folder
        };
        let next = self
            .unreported
            .iter()
            .copied()
            .find(|index| !can_wait(index))?;
        self.done
            .contains(&next)
            .then(|| self.unreported.take(&next))?
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn items(count: usize, is_from_folder: bool) -> Vec<BatchItem> {
        let item = |number: usize| BatchItem {
            path: number.to_string().into(),
            error: None,
            is_from_folder,
        };
        (0..count).map(item).collect()
    }

    #[test]
    fn slow_files_of_a_folder_hold_up_no_other_even_on_every_core() {
        let slow_count = rayon::current_num_threads().min(MAX_EXTRA_THREADS);
        // The slow jobs cannot end until the quick one after them has been reported.
        let barrier = Barrier::new(slow_count + 1);
        let run_job = |index| {
            if index < slow_count {
                barrier.wait();
            }
        };
        let mut reported = Vec::new();
        let mut report = |index| {
            if index == slow_count {
                barrier.wait();
            }
            reported.push(index);
            Ok(())
        };
        run_queue(
            &items(slow_count + 1, true),
            Duration::ZERO,
            &run_job,
            &mut report,
        )
        .unwrap();
        assert_eq!(reported[0], slow_count);
        assert_eq!(reported.len(), slow_count + 1);
    }

    #[test]
    fn named_files_are_reported_in_the_order_given_however_slow() {
        let barrier = Barrier::new(2);
        let run_job = |index| {
            if index == 0 || index == 3 {
                barrier.wait();
            }
        };
        let mut reported = Vec::new();
        let mut report = |index| {
            reported.push(index);
            Ok(())
        };
        run_queue(&items(4, false), Duration::ZERO, &run_job, &mut report).unwrap();
        assert_eq!(reported, [0, 1, 2, 3]);
    }
}
