//! The public side of the generator.
//!
//! A [`Generator`] collects the rules and the caller's settings, and checks them. It then has a
//! layout chosen and filled, and seals the file.

mod choice;
mod fitting;
mod listed;
mod pairwise;
mod reasons;
mod weighing;

use std::fmt;
use std::ops::RangeInclusive;

use crate::graph::cycles::has_free_cycle;
use crate::graph::edges::Edges;
use crate::graph::listing::pack::pack;
use crate::graph::listing::plain::Plain;
use crate::graph::listing::{Listing, ListingShape};
use crate::layout::LayoutKind;
use crate::memory::can_allocate;
use crate::pair::End;
use crate::part::Part;
use crate::rules::Rules;
use crate::span::Span;
use crate::table::Table;
use crate::table::description::Description;
use crate::task::{Contents, GenerateError, Settings, Task};
use listed::Encoded;

/// Searches for every distance of a set of rules, and picks a compact layout for them.
///
/// The same rules give the same bytes on any machine and any number of threads.
///
/// ```
/// use hideseek::{Generator, Rules};
///
/// let table = Generator::new(Rules::new("+1,-1,*2:0", 0..=1000)?)
///     .threads(2)
///     .max_size(1 << 20)
///     .progress(|done, total| eprintln!("{done} of {total}"))
///     .generate()?;
/// assert_eq!(table.distance(5, 17)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Generator<'a> {
    rules: Rules,
    encoded: Option<Result<Encoded, GenerateError>>,
    /// The edges are kept if their costs may have to be rounded again.
    roundable: Option<Result<Edges, GenerateError>>,
    part: Part,
    distances_only: bool,
    layout: Option<LayoutKind>,
    on_choice: Option<ChoiceReport<'a>>,
    settings: Settings<'a>,
}

type ChoiceReport<'a> = Box<dyn Fn(&str) + Send + Sync + 'a>;

impl<'a> Generator<'a> {
    /// A generator that uses every core and allows a table of 1 GiB.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            encoded: None,
            roundable: None,
            part: Part::whole(&rules),
            distances_only: false,
            layout: None,
            on_choice: None,
            settings: Settings::default(),
        }
    }

    /// A generator for moves that are listed one by one. The table carries them.
    ///
    /// Where a reader has chosen the decimals of the costs, the table keeps fewer if its distances
    /// would not fit otherwise. [`Table::decimals`] says how many.
    pub fn listed(edges: &Edges) -> Self {
        let roundable = edges.may_need_fewer_decimals().then(|| copy_of(edges));
        Self { encoded: Some(edges.encode()), roundable, ..Self::new(edges.rules()) }
    }

    /// Stores only the distances from these starts, to every target. Routes still use the whole
    /// range. It replaces an earlier choice of starts or targets.
    ///
    /// ```
    /// let rules = hideseek::Rules::new("+1,-1,*2,-10", 1..=5000)?;
    /// let table = hideseek::Generator::new(rules).starts(101..=101).generate()?;
    /// assert_eq!(table.distance(101, 192)?, Some(2));
    /// assert!(table.distance(102, 192).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn starts(self, starts: RangeInclusive<u32>) -> Self {
        self.anchored(End::Start, starts.into())
    }

    /// Stores only the distances to these targets, as [`starts`](Self::starts) does for starts.
    pub fn targets(self, targets: RangeInclusive<u32>) -> Self {
        self.anchored(End::Target, targets.into())
    }

    fn anchored(mut self, end: End, anchors: Span) -> Self {
        // A whole table has the same bytes however it was asked for.
        self.part.anchored_end = if anchors == self.part.range { End::Start } else { end };
        self.part.anchors = anchors;
        self
    }

    /// Leaves listed moves out of the table. It then has no routes, counts or next moves, and
    /// cannot be verified. Written moves take no room, and are always kept.
    pub fn distances_only(self, distances_only: bool) -> Self {
        Self { distances_only, ..self }
    }

    /// Gives up with [`GenerateError::Cancelled`] soon after `cancelled` returns true.
    pub fn cancel_if(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        self.settings.cancelled = Box::new(cancelled);
        self
    }

    /// Uses this layout even where another is smaller.
    ///
    /// ```
    /// use hideseek::{Generator, Layout, LayoutKind, Rules};
    ///
    /// let generator = Generator::new(Rules::new("+1,-1,*2", 0..=100)?);
    /// let table = generator.layout(LayoutKind::Dense).generate()?;
    /// assert!(matches!(table.layout(), Layout::Dense { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn layout(self, layout: LayoutKind) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Calls `report` with one line that says which layout was chosen, and why. It is for people to
    /// read, and is not called if the [`layout`](Self::layout) is given.
    pub fn on_choice(self, report: impl Fn(&str) + Send + Sync + 'a) -> Self {
        Self { on_choice: Some(Box::new(report)), ..self }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Sets the largest size allowed for the table, in bytes.
    pub fn max_size(mut self, bytes: u64) -> Self {
        self.settings.max_size = bytes;
        self
    }

    /// Calls `report` with the work done and the total. The count starts again if the search
    /// finds that it needs another layout.
    pub fn progress(mut self, report: impl Fn(u64, u64) + Send + Sync + 'a) -> Self {
        self.settings.progress = Box::new(report);
        self
    }

    /// Generates the table in memory. [`Table::save`] writes it to a file.
    ///
    /// # Errors
    ///
    /// The table would be too large, a distance too long, the part is not within the range, the
    /// layout asked for does not serve, or there are too many threads.
    pub fn generate(&self) -> Result<Table<'static>, GenerateError> {
        if !self.part.range.covers(self.part.anchors) {
            let Span { first, last } = self.part.anchors;
            let Span { first: min, last: max } = self.part.range;
            return Err(GenerateError::BadPart { first, last, min, max });
        }
        let bytes = match &self.encoded {
            Some(encoded) => self.build_to_fit(encoded.as_ref().map_err(GenerateError::clone)?)?,
            None if self.rules.listed.is_some() => return Err(GenerateError::MovesNotGiven),
            None => self.build(Contents::written(&self.rules, self.part))?,
        };
        let description = Description::read_skipping_checksum(&bytes)
            .expect("the reader accepts what was sealed");
        Ok(Table::from_described_vec(description, bytes))
    }

    fn build(&self, contents: Contents<'_>) -> Result<Vec<u8>, GenerateError> {
        let stored_rules = contents.sections.stored_rules(contents.rules);
        let task = Task::new(contents, &stored_rules, &self.settings)?;
        let (file, reasons) =
            choice::choose_and_fill(&task, self.layout).map_err(|mut error| {
                if let GenerateError::TooLarge { allowed, fitting_max, .. } = &mut error {
                    *fitting_max = fitting::highest_sure_max(&task, *allowed);
                }
                error
            })?;
        if let Some((report, reasons)) = self.on_choice.as_ref().zip(reasons) {
            report(&reasons.to_string());
        }
        Ok(task.seal(file))
    }

    /// Drops one decimal after another, for as long as a distance is too long.
    fn build_to_fit(&self, encoded: &Encoded) -> Result<Vec<u8>, GenerateError> {
        let is_too_long =
            |built: &Result<_, _>| matches!(built, Err(GenerateError::DistanceTooLong { .. }));
        let mut built = self.build_listed(encoded);
        if let Some(roundable) = self.roundable.as_ref().filter(|_| is_too_long(&built)) {
            let mut edges = copy_of(roundable.as_ref().map_err(GenerateError::clone)?)?;
            while is_too_long(&built) && edges.may_need_fewer_decimals() {
                edges.drop_decimal().map_err(|_| edges.lack_of_memory())?;
                built = self.build_listed(&edges.encode()?);
            }
        }
        built
    }

    fn build_listed(&self, encoded: &Encoded) -> Result<Vec<u8>, GenerateError> {
        let out_of_memory = |_| GenerateError::OutOfMemory { bytes: encoded.listing.len() as u64 };
        let sections = encoded.sections_for(self.part);
        let mut contents = Contents {
            plain_listing: &encoded.listing,
            listing: ListingShape::LeftOut,
            sections,
            section_bytes: &encoded.section_bytes,
            ..Contents::written(&encoded.rules, self.part)
        };
        let packed;
        if !self.distances_only {
            let stored_rules = sections.stored_rules(&encoded.rules);
            let plain = Plain::new(&stored_rules, &encoded.listing);
            let has_cycle = has_free_cycle(Listing::Plain(plain), stored_rules.range())
                .map_err(out_of_memory)?;
            let has_rows_only = !self.part.is_whole() && self.part.anchored_end == End::Start;
            packed = pack(plain, &stored_rules, has_rows_only, has_cycle).map_err(out_of_memory)?;
            contents.listing = ListingShape::Packed(packed.shape);
            contents.listing_bytes = &packed.bytes;
        }
        self.build(contents).map_err(|mut error| {
            // A layout knows only the numbers of nodes.
            if let GenerateError::DistanceTooLong { start, target } = &mut error
                && let Some(nodes) = encoded.nodes()
            {
                *start = nodes.position_of(*start);
                *target = nodes.position_of(*target);
            }
            error
        })
    }
}

fn copy_of(edges: &Edges) -> Result<Edges, GenerateError> {
    // A move and its exact cost take less than twice the room of the move alone.
    let has_room = can_allocate(2 * size_of_val(edges.moves.as_slice()));
    has_room.then(|| edges.clone()).ok_or_else(|| edges.lack_of_memory())
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("rules", &self.rules).finish_non_exhaustive()
    }
}
