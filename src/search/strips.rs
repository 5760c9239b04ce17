//! Searches the whole range from one strip of anchors, and hands the distances to a reader.
//!
//! Anchors are given by their numbers here, and other positions by their places. The search
//! computes in 16 bits until a distance comes near that limit, and in 32 from then on.

use std::ops::Range;

use super::network::Network;
use super::{Length, Sweep, TOO_LONG};
use crate::graph::Direction;
use crate::kernel::vector::Vector;
use crate::kernel::{Kernel, Routine};
use crate::pair::Pair;
use crate::part::Part;
use crate::task::{GenerateError, out_of_memory};

/// The most anchors in a strip.
pub(crate) const STRIP_ANCHORS: usize = 32;
/// The probe has this many anchors. A part with no more is searched with as few lanes, which takes
/// a quarter of the memory.
const FEW_ANCHORS: usize = 8;

/// The distances between a few anchors and every place.
pub(crate) struct Strip<'a, T, const LANES: usize> {
    pub anchors: Range<usize>,
    pub longest: u32,
    sweep: &'a Sweep<T, LANES>,
    network: &'a Network,
}

/// What is done with a strip. It is compiled for each kernel, as a [`Routine`] is.
pub(crate) trait StripReader {
    fn read<T: Length, const LANES: usize>(&mut self, strip: Strip<'_, T, LANES>);
}

impl<T: Length, const LANES: usize> Strip<'_, T, LANES> {
    pub fn places(&self) -> usize {
        self.network.places()
    }

    /// The distances at one place, with a lane for each anchor.
    #[inline(always)]
    pub fn distances(&self, place: usize) -> &[T; LANES] {
        self.sweep.distances(self.network.node(place))
    }

    #[inline(always)]
    pub fn reaches_any(&self, places: Range<usize>) -> bool {
        self.network.any_flagged(places, self.sweep.reached())
    }

    fn hand_to(self, reader: &mut impl StripReader) {
        Kernel::best().run(Reading { strip: self, reader });
    }
}

struct Reading<'a, T, const LANES: usize, R> {
    strip: Strip<'a, T, LANES>,
    reader: &'a mut R,
}

impl<T: Length, const LANES: usize, R: StripReader> Routine for Reading<'_, T, LANES, R> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: V) {
        self.reader.read(self.strip);
    }
}

/// One thread's memory for searching. Only the sweep that it uses takes any.
pub(crate) struct StripSearch<'a> {
    network: &'a Network,
    /// This is `None` once a distance has come near the limit of 16 bits.
    narrow: Option<Sweep<u16, STRIP_ANCHORS>>,
    wide: Sweep<u32, STRIP_ANCHORS>,
    few: Sweep<u32, FEW_ANCHORS>,
}

impl<'a> StripSearch<'a> {
    pub fn new(network: &'a Network) -> Self {
        let narrow = (network.highest_cost < u16::MAX.into()).then(Sweep::default);
        Self { network, narrow, wide: Sweep::default(), few: Sweep::default() }
    }

    /// Searches from up to `STRIP_ANCHORS` anchors.
    pub fn read_strip(
        &mut self,
        anchors: Range<usize>,
        reader: &mut impl StripReader,
    ) -> Result<(), GenerateError> {
        let network = self.network;
        if network.part.anchors.len() <= FEW_ANCHORS as u64 {
            search_strip(network, &mut self.few, anchors)?.hand_to(reader);
            return Ok(());
        }
        if let Some(narrow) = &mut self.narrow {
            let strip = search_strip(network, narrow, anchors.clone())?;
            // A route that did not fit would have passed a position within one move of the limit.
            if strip.longest + network.highest_cost < u16::MAX.into() {
                strip.hand_to(reader);
                return Ok(());
            }
            self.narrow = None;
        }
        search_strip(network, &mut self.wide, anchors)?.hand_to(reader);
        Ok(())
    }
}

/// A few anchors, spread evenly from the first to the last of those that have a link. The others,
/// such as the walls of a map, would tell nothing of the rest.
fn sample_anchors(network: &Network) -> [usize; FEW_ANCHORS] {
    let Part { range, anchors, .. } = network.part;
    let first_place = (anchors.first - range.first) as usize;
    let links = network.adjacency.links();
    let linked = (0..anchors.len() as usize)
        .filter(|anchor| !links.leaving(network.node(first_place + anchor)).is_empty());
    let last = linked.clone().count().saturating_sub(1);
    std::array::from_fn(|lane| linked.clone().nth(lane * last / (FEW_ANCHORS - 1)).unwrap_or(0))
}

/// The longest distance of those anchors.
pub(crate) fn probe(network: &Network) -> Result<u32, GenerateError> {
    search(network, &mut Sweep::<u32, FEW_ANCHORS>::default(), sample_anchors(network).into_iter())
}

/// About the work of searching every strip, by that of one near the middle.
pub(crate) fn work_of_all(network: &Network) -> Result<u64, GenerateError> {
    /// The work of a visit in 16 bits is this, and one for each link.
    const VISIT_WORK: usize = 3;
    struct Unread;
    impl StripReader for Unread {
        fn read<T: Length, const LANES: usize>(&mut self, _: Strip<'_, T, LANES>) {}
    }
    let anchors = network.part.anchors.len() as usize;
    let strips = anchors.div_ceil(STRIP_ANCHORS);
    let first = sample_anchors(network)[FEW_ANCHORS / 2] / STRIP_ANCHORS * STRIP_ANCHORS;
    let mut search = StripSearch::new(network);
    search.read_strip(first..anchors.min(first + STRIP_ANCHORS), &mut Unread)?;
    let visits = search.narrow.map_or(2 * search.wide.visits, |narrow| narrow.visits);
    let links_per_node = network.adjacency.link_count() / network.places();
    Ok(strips as u64 * visits as u64 * (VISIT_WORK + links_per_node) as u64)
}

fn search_strip<'a, T: Length, const LANES: usize>(
    network: &'a Network,
    sweep: &'a mut Sweep<T, LANES>,
    anchors: Range<usize>,
) -> Result<Strip<'a, T, LANES>, GenerateError> {
    let longest = search(network, sweep, anchors.clone())?;
    Ok(Strip { anchors, longest, sweep, network })
}

/// Returns the longest distance, or names a pair whose distance is past the limit.
fn search<T: Length, const LANES: usize>(
    network: &Network,
    sweep: &mut Sweep<T, LANES>,
    anchors: impl Iterator<Item = usize> + Clone,
) -> Result<u32, GenerateError> {
    let Part { range, anchors: anchor_span, anchored_end } = network.part;
    let places = network.places();
    sweep.try_reserve(places).map_err(|_| out_of_memory(places * size_of::<[T; LANES]>()))?;
    let first_place = (anchor_span.first - range.first) as usize;
    sweep.run(&network.adjacency, anchors.clone().map(|anchor| network.node(first_place + anchor)));
    let longest = sweep.longest();
    if longest < TOO_LONG {
        return Ok(longest);
    }
    for (lane, anchor) in anchors.enumerate() {
        let distance = |place: usize| sweep.distances(network.node(place))[lane].widen();
        if let Some(place) = (0..places).find(|&place| distance(place) == TOO_LONG) {
            let Pair { start, target } = Direction::away_from(anchored_end)
                .pair(anchor_span.first + anchor as u32, range.first + place as u32);
            return Err(GenerateError::DistanceTooLong { start, target });
        }
    }
    Ok(longest)
}
