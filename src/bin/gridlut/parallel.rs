//! Does independent jobs on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{sync::mpsc, thread};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The result of `work` for each of `jobs`, in their order, whatever the number of cores. They are
/// started in that order too. `on_done` hears of each job as it ends, on the caller's thread.
pub fn map<J: Sync, R: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
    mut on_done: impl FnMut(&J),
) -> Vec<R> {
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    let mut results = Vec::with_capacity(jobs.len());
    thread::scope(|scope| {
        for sender in vec![sender; cores().min(jobs.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut places = places.take_while(|&place| place < jobs.len());
                places.try_for_each(|place| sender.send((place, work(&jobs[place])))).is_ok()
            });
        }
        for (place, result) in receiver {
            on_done(&jobs[place]);
            results.push((place, result));
        }
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
