//! Does independent jobs on all cores.

use std::sync::{Mutex, mpsc};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The result of `work` for each of `jobs`, in their order, whatever the number of cores. The jobs
/// are started in that order too. As each ends, `on_done` is called on the caller's thread with the
/// number that have ended.
pub fn map<J, R: Send>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    mut on_done: impl FnMut(usize),
) -> Vec<R> {
    let (threads, (sender, receiver)) = (cores().min(jobs.len()), mpsc::channel());
    let waiting = Mutex::new(jobs.enumerate());
    let next = || waiting.lock().ok()?.next();
    let mut results = Vec::new();
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|(place, job)| sender.send((place, work(job))))
                    .is_ok()
            });
        }
        for result in receiver {
            results.push(result);
            on_done(results.len());
        }
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
