//! The ways in which a table can store its distances.
//!
//! Each *layout* has a folder with the same four parts:
//!
//! - Its `shape` is all that follows from its fields in the header, such as where each array
//!   begins. That has `from_header`, `payload` and `layout`, which no trait can name because they
//!   must be `const`.
//! - Its `lookup` implements [`LayoutLookup`].
//! - Its `build` fills a payload for a `Task`.
//! - Its `export` implements `CLookup`, with the templates beside it.
//!
//! This file is the list of layouts. Outside it, only the generator's choice and the proof of
//! digits know one layout from another, and those who take the short cuts of [`Lookup::as_cuts`]
//! and [`Lookup::as_hubs`].

pub(crate) mod cells;
pub(crate) mod cuts;
pub(crate) mod dense;
pub(crate) mod digits;
pub(crate) mod hubs;
#[cfg(feature = "generate")]
pub(crate) mod links;
mod public;
pub(crate) mod shared;
pub(crate) mod tiles;

use crate::format::{BAD_LAYOUT, Header, LoadError, Payload, UNKNOWN_LAYOUT};
use crate::kernel::Kernel;
use crate::part::Part;
use cells::lookup::CellLookup;
use cells::shape::CellShape;
use cuts::shape::CutShape;
use cuts::v3::shape::PackedCutShape;
use dense::shape::DenseShape;
use digits::lookup::DigitLookup;
use digits::shape::DigitShape;
use hubs::shape::HubShape;
pub use public::Layout;
#[cfg(feature = "generate")]
pub use public::LayoutKind;
use shared::batch::{Batch, VectorLookup};
use shared::lookup::LayoutLookup;
use tiles::shape::TileShape;

/// A layout with every number that is needed to find a value in the payload.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Digits(DigitShape),
    Cells(CellShape),
    Dense(DenseShape),
    Tiles(TileShape),
    Cuts(CutShape),
    PackedCuts(PackedCutShape),
    Hubs(HubShape),
}

/// A layout with all that its lookup can work out when the table is opened.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "the reader has no allocator")]
#[repr(u8)]
pub(crate) enum Lookup {
    Digits(DigitLookup),
    Cells(CellLookup),
    Dense(DenseShape),
    Tiles(TileShape),
    Cuts(CutShape),
    PackedCuts(PackedCutShape),
    Hubs(HubShape),
}

/// A `match` on either of those enums, with the same arm for every layout.
macro_rules! for_any_layout {
    ($value:expr, $inner:ident => $arm:expr) => {
        match $value {
            Self::Digits($inner) => $arm,
            Self::Cells($inner) => $arm,
            Self::Dense($inner) => $arm,
            Self::Tiles($inner) => $arm,
            Self::Cuts($inner) => $arm,
            Self::PackedCuts($inner) => $arm,
            Self::Hubs($inner) => $arm,
        }
    };
}

impl Shape {
    pub const fn from_header(header: &Header) -> Result<Self, LoadError> {
        // This stands for `Option::map` and `ok_or`, which are not `const`.
        macro_rules! if_sound {
            ($variant:ident, $shape:ident) => {
                match $shape::from_header(header) {
                    Some(shape) => Ok(Self::$variant(shape)),
                    None => Err(BAD_LAYOUT),
                }
            };
        }
        match header.layout_number {
            digits::shape::NUMBER => if_sound!(Digits, DigitShape),
            cells::shape::DOUBLING | cells::shape::DIRECTORY => if_sound!(Cells, CellShape),
            dense::shape::NUMBER => if_sound!(Dense, DenseShape),
            tiles::shape::NUMBER => if_sound!(Tiles, TileShape),
            cuts::shape::NUMBER => if_sound!(Cuts, CutShape),
            cuts::v3::shape::NUMBER => if_sound!(PackedCuts, PackedCutShape),
            hubs::shape::NUMBER => if_sound!(Hubs, HubShape),
            0 => Err(BAD_LAYOUT),
            _ => Err(UNKNOWN_LAYOUT),
        }
    }

    #[inline]
    pub const fn payload(&self) -> Payload {
        for_any_layout!(self, shape => shape.payload())
    }

    /// What users are told of the shape.
    pub const fn layout(&self) -> Layout {
        for_any_layout!(self, shape => shape.layout())
    }

    #[cfg(feature = "generate")]
    pub fn as_c(&self) -> &dyn shared::export::CLookup {
        for_any_layout!(self, shape => shape)
    }
}

impl Lookup {
    pub const fn new(shape: Shape, part: Part, payload: &[u8]) -> Self {
        match shape {
            Shape::Digits(shape) => Self::Digits(DigitLookup::new(shape, part, payload)),
            Shape::Cells(shape) => Self::Cells(CellLookup::new(shape)),
            Shape::Dense(shape) => Self::Dense(shape),
            Shape::Tiles(shape) => Self::Tiles(shape),
            Shape::Cuts(shape) => Self::Cuts(shape),
            Shape::PackedCuts(shape) => Self::PackedCuts(shape),
            Shape::Hubs(shape) => Self::Hubs(shape),
        }
    }

    /// The *shortcut* is the single lookup of most tables by digits, which is small enough to be
    /// inlined into the caller. It checks the pair itself, and gives `None` for any that it does
    /// not serve. An answer is the distance, or `None` if there is no route.
    #[inline(always)]
    pub fn shortcut(&self, start: u32, target: u32) -> Option<Option<u32>> {
        let Self::Digits(lookup) = self else { return None };
        lookup.shortcut(start, target)
    }

    /// Cuts have quicker ways than a batch for many pairs. They also use a kernel even for one pair,
    /// so a caller gains by doing its own work there too.
    #[inline(always)]
    pub fn as_cuts(&self) -> Option<&CutShape> {
        if let Self::Cuts(shape) = self { Some(shape) } else { None }
    }

    /// Hubs use a kernel for one pair too.
    #[inline(always)]
    pub fn as_hubs(&self) -> Option<&HubShape> {
        if let Self::Hubs(shape) = self { Some(shape) } else { None }
    }

    /// No layout's lookup is inlined here, so this is a jump that saves no registers.
    fn single_not_inlined(
        &self,
        forced: Option<Kernel>,
        payload: &[u8],
        start: u32,
        target: u32,
    ) -> u32 {
        for_any_layout!(self, lookup => lookup.single(forced, payload, start, target))
    }
}

impl LayoutLookup for Lookup {
    #[inline(always)]
    fn single(&self, forced: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        // Only the shortest variant is worth its space in the caller's loop.
        match self {
            Self::Cells(CellLookup::PlainDoubling(lookup)) => {
                lookup.distance(payload, start, target)
            }
            _ => self.single_not_inlined(forced, payload, start, target),
        }
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool {
        for_any_layout!(self, lookup => lookup.batch(kernel, payload, batch))
    }
}
