//! Finds a pilot for each bucket of a perfect hash.
//!
//! The largest buckets go first. One that finds no free slots takes those that are cheapest to clear,
//! and the buckets that it evicts go again, as in cuckoo hashing. It gives up after a bounded number,
//! or when its caller has no more time.

use crate::pack::intern::hash;
use crate::pack::layout::Input;
use crate::pack::tuning::{LEAST_EVICTIONS, SPARED_FROM_EVICTION};
use alloc::collections::{BinaryHeap, VecDeque};
use alloc::{vec, vec::Vec};

/// The hash function, whose arithmetic `hash.rs` writes as an expression.
#[derive(Clone, Copy)]
pub struct Function {
    pub bits: u32,
    /// The multipliers for the key, for the pilot, and for both together. Each is odd.
    pub factors: [u64; 3],
    pub buckets: usize,
    pub slots: usize,
}

pub struct Placement {
    pub pilots: Vec<u8>,
    /// For each slot, the position of its key among the keys.
    pub entries: Vec<Option<usize>>,
}

struct Placer<'a> {
    function: Function,
    /// The hashes in each bucket.
    buckets: Vec<Vec<u64>>,
    /// The number of keys in each bucket. These stay in the cache, where the buckets do not.
    sizes: Vec<u8>,
    pilots: Vec<u8>,
    /// For each slot, the bucket that has it.
    owners: Vec<Option<u32>>,
    /// The buckets that have last evicted others. They are spared, so that two do not take turns for ever.
    recent: VecDeque<usize>,
    input: &'a Input<'a>,
}

impl Function {
    pub fn new(bits: u32, seed: i64, buckets: usize, slots: usize) -> Self {
        let factors = [1, 2, 3].map(|n| ((hash(&[seed, n, seed]) | (1 << 63)) >> (64 - bits)) | 1);
        Self { bits, factors, buckets, slots }
    }

    fn product(self, a: u64, b: u64) -> u64 {
        a.wrapping_mul(b) & (u64::MAX >> (64 - self.bits))
    }

    fn scaled(self, hash: u64, len: usize) -> usize {
        (((hash >> (self.bits / 2)) * len as u64) >> (self.bits / 2)) as usize
    }

    fn hash(self, key: u64) -> u64 {
        self.product(key, self.factors[0])
    }

    fn slot(self, hash: u64, pilot: u8) -> usize {
        let steered = hash ^ self.product(pilot.into(), self.factors[1]);
        self.scaled(self.product(steered, self.factors[2]), self.slots)
    }
}

impl Placement {
    pub fn find(
        function: Function,
        keys: &[u64],
        input: &Input,
        has_time: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let bucket_of = |hash| function.scaled(hash, function.buckets);
        let mut buckets = vec![Vec::new(); function.buckets];
        keys.iter().map(|&key| function.hash(key)).for_each(|it| buckets[bucket_of(it)].push(it));
        input.spend(60 * keys.len());
        let (pilots, owners) = (vec![0; function.buckets], vec![None; function.slots]);
        let sizes = buckets.iter().map(|it| it.len().try_into().ok()).collect::<Option<_>>()?;
        let mut placer =
            Placer { function, buckets, sizes, pilots, owners, recent: VecDeque::new(), input };
        placer.place_all(LEAST_EVICTIONS + keys.len(), has_time)?;

        let mut entries = vec![None; function.slots];
        for (entry, hash) in keys.iter().map(|&key| function.hash(key)).enumerate() {
            entries[function.slot(hash, placer.pilots[bucket_of(hash)])] = Some(entry);
        }
        Some(Self { pilots: placer.pilots, entries })
    }
}

impl Placer<'_> {
    fn place_all(&mut self, mut evictions_left: usize, has_time: &dyn Fn() -> bool) -> Option<()> {
        let mut waiting: BinaryHeap<(usize, usize)> =
            self.buckets.iter().map(Vec::len).zip(0..).collect();
        while let Some((_, bucket)) = waiting.pop() {
            let pilot = match self.free_pilot(bucket) {
                Some(pilot) => pilot,
                None => {
                    evictions_left = evictions_left.checked_sub(1).filter(|_| has_time())?;
                    self.recent.push_front(bucket);
                    self.recent.truncate(SPARED_FROM_EVICTION.min(self.buckets.len() / 8 + 1));
                    self.cheapest_pilot(bucket, evictions_left as u8)?
                }
            };
            self.pilots[bucket] = pilot;
            for slot in self.slots(bucket, pilot).collect::<Vec<_>>() {
                if let Some(other) = self.owners[slot].map(|other| other as usize) {
                    self.evict(other);
                    waiting.push((self.buckets[other].len(), other));
                }
                self.owners[slot] = Some(bucket as u32);
            }
        }
        Some(())
    }

    fn slots(&self, bucket: usize, pilot: u8) -> impl Iterator<Item = usize> {
        self.buckets[bucket].iter().map(move |&hash| self.function.slot(hash, pilot))
    }

    /// Whether the bucket's own keys get different slots.
    fn keeps_apart(&self, bucket: usize, pilot: u8) -> bool {
        let is_new = |(n, slot)| self.slots(bucket, pilot).take(n).all(|other| other != slot);
        self.slots(bucket, pilot).enumerate().all(is_new)
    }

    fn free_pilot(&self, bucket: usize) -> Option<u8> {
        let is_free =
            |&pilot: &u8| self.slots(bucket, pilot).all(|slot| self.owners[slot].is_none());
        let found = (0..=u8::MAX).filter(is_free).find(|&pilot| self.keeps_apart(bucket, pilot));
        self.input.spend(50 + 6 * usize::from(found.unwrap_or(u8::MAX)));
        found
    }

    /// The pilot for `bucket` that evicts least. A large bucket is far harder to place again, so it
    /// costs more. Of pilots that tie, the next from `first` is taken.
    fn cheapest_pilot(&self, bucket: usize, first: u8) -> Option<u8> {
        let mut cheapest: Option<(usize, u8)> = None;
        for pilot in (0..=u8::MAX).map(|n| n.wrapping_add(first)) {
            let owners = || self.slots(bucket, pilot).filter_map(|it| self.owners[it]);
            let to_beat = cheapest.map_or(usize::MAX, |(cost, _)| cost);
            let cost: usize = owners().map(|it| usize::from(self.sizes[it as usize]).pow(2)).sum();
            if cost >= to_beat || !self.keeps_apart(bucket, pilot) {
                continue;
            }
            let spared = owners().filter(|&it| self.recent.contains(&(it as usize))).count();
            let cost = cost + (spared << 20);
            cheapest = if cost < to_beat { Some((cost, pilot)) } else { cheapest };
        }
        self.input.spend(256 * 15 * self.buckets[bucket].len());
        cheapest.map(|(_, pilot)| pilot)
    }

    fn evict(&mut self, bucket: usize) {
        for slot in self.slots(bucket, self.pilots[bucket]).collect::<Vec<_>>() {
            self.owners[slot] = None;
        }
    }
}
