//! The options for generating, and how they reach the library.
//!
//! The struct begins with its own size, and zero is the default of every field. So a field can be
//! added at the end, and a program that was compiled without it gets its default.

use std::ffi::{c_char, c_int, c_void};
use std::{mem, ptr};

use hideseek::stream::GraphReader;
use hideseek::{Generator, LayoutKind};

use crate::pointers::{self, bad_argument, input};
use crate::status::Failure;

/// For `part` in the options: store only the distances from some starts.
pub const HIDESEEK_PART_STARTS: u32 = 1;
/// For `part` in the options: store only the distances to some targets.
pub const HIDESEEK_PART_TARGETS: u32 = 2;

/// Hears what share of the work is `done`, from 0 to 1. The share may fall, if the search starts
/// again in another layout. Any result but 0 cancels the run.
///
/// It is called only on the thread that asked for the table: before the work, about 20 times a
/// second during it, and with 1 after it. It must return, and neither throw nor jump.
pub type HideseekProgress = Option<unsafe extern "C" fn(context: *mut c_void, done: f64) -> c_int>;

/// How to generate a table. Fill it with zeros, which are the defaults, and set `size`:
///
/// ```c
/// hideseek_options options = {.size = sizeof options};         // C
/// hideseek_options options{}; options.size = sizeof options;   // C++
/// ```
///
/// Later releases may add fields at the end, and a compiled program then keeps working.
#[repr(C)]
pub struct HideseekOptions {
    /// `sizeof(hideseek_options)`.
    pub size: usize,
    /// Hears of the progress, and can cancel. It may be null.
    pub progress: HideseekProgress,
    /// Is passed to `progress` as it is.
    pub context: *mut c_void,
    /// The name of a layout, such as "cuts" or "dense". With null, hideseek chooses.
    pub layout: *const c_char,
    /// The largest size allowed for the table, in bytes. 0 means 1 GiB.
    pub max_size: u64,
    /// How many times as much a diagonal step costs as a straight one. 0 means the square root of 2.
    pub diagonal_cost: f64,
    /// Unless 0, the cells of a grid have eight neighbours. The scale is then 1000, unless you set it
    /// or the decimals, or the diagonal cost is 1.
    pub diagonals: u32,
    /// How many walls a diagonal step may pass: 0, 1 or 2.
    pub corners: u32,
    /// Unless 0, every edge also goes the other way.
    pub undirected: u32,
    /// Rounds each cost to so many decimals. With 0, hideseek keeps as many as the costs need, and
    /// `hideseek_decimals` says how many.
    pub decimals: u32,
    /// Unless 0, each cost is multiplied by this and rounded, and the table has no decimals.
    pub scale: u32,
    /// Unless 0, the moves of a graph or a grid are left out, so that the table has no routes.
    pub distances_only: u32,
    /// 0 for every pair, `HIDESEEK_PART_STARTS` or `HIDESEEK_PART_TARGETS`.
    pub part: u32,
    /// The first of those starts or targets.
    pub part_first: u32,
    /// The last of them.
    pub part_last: u32,
    /// The most threads to use. 0 means one per core.
    pub threads: u32,
}

/// The size in the first release that had options. Fields after `threads` may be missing.
const LEAST_SIZE: usize = mem::offset_of!(HideseekOptions, threads) + size_of::<u32>();
/// No release will have more options than fit in this, so a larger size is a slip.
const MOST_SIZE: usize = 4096;

// A new field could land in padding at the end, where a compiled program has left any bytes.
// This names the last field.
const _: () = assert!(
    size_of::<HideseekOptions>() == mem::offset_of!(HideseekOptions, threads) + size_of::<u32>()
);

impl HideseekOptions {
    /// Copies as much as the caller has. Null gives the defaults.
    ///
    /// # Safety
    ///
    /// Unless null, `options` begins with a size, and has that many bytes.
    pub unsafe fn read(options: *const Self) -> Result<Self, Failure> {
        // SAFETY: zeros are valid for numbers, raw pointers and an optional function.
        let mut copy: Self = unsafe { mem::zeroed() };
        if options.is_null() {
            return Ok(copy);
        }
        // SAFETY: the caller promises the first field.
        let size = unsafe { input("options", options.cast::<usize>(), 1) }?[0];
        if !(LEAST_SIZE..=MOST_SIZE).contains(&size) {
            let problem = format!("is {size}; set it to sizeof(hideseek_options)");
            return Err(bad_argument("options.size", &problem));
        }
        // SAFETY: the caller promises that size, and the struct has no padding.
        let bytes = unsafe { input("options", options.cast::<u8>(), size) }?;
        let (known, newer) = bytes.split_at(size.min(size_of::<Self>()));
        if newer.iter().any(|&byte| byte != 0) {
            return Err(bad_argument("options", "sets a field that needs a later hideseek"));
        }
        // SAFETY: the bytes fit the copy, and any bytes are valid for its fields.
        unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut copy).cast(), known.len()) };
        Ok(copy)
    }

    /// Refuses what a move list has no use for, so that nobody believes it to have had an effect.
    pub fn check_for_moves(&self) -> Result<(), Failure> {
        let for_graphs = [
            ("options.diagonal_cost", self.diagonal_cost != 0.0),
            ("options.diagonals", self.diagonals != 0),
            ("options.corners", self.corners != 0),
            ("options.undirected", self.undirected != 0),
            ("options.decimals", self.decimals != 0),
            ("options.scale", self.scale != 0),
        ];
        match for_graphs.into_iter().find(|&(_, is_set)| is_set) {
            Some((name, _)) => Err(bad_argument(name, "does not go with a move list")),
            None => Ok(()),
        }
    }

    pub fn reader(&self) -> GraphReader<'static> {
        let mut reader =
            GraphReader::new().diagonals(self.diagonals != 0).undirected(self.undirected != 0);
        if self.diagonal_cost != 0.0 {
            reader = reader.diagonal_cost(self.diagonal_cost);
        }
        if self.corners != 0 {
            reader = reader.corners(self.corners);
        }
        if self.decimals != 0 {
            reader = reader.decimals(self.decimals);
        }
        if self.scale != 0 {
            reader = reader.scale(self.scale);
        }
        reader
    }

    /// # Safety
    ///
    /// `layout` is null or a NUL-terminated string.
    pub unsafe fn apply_to<'a>(&self, generator: Generator<'a>) -> Result<Generator<'a>, Failure> {
        let mut generator =
            generator.threads(self.threads as usize).distances_only(self.distances_only != 0);
        if self.max_size != 0 {
            generator = generator.max_size(self.max_size);
        }
        if !self.layout.is_null() {
            // SAFETY: the caller promises the string.
            let name = unsafe { pointers::text("options.layout", self.layout) }?;
            generator = generator.layout(layout_named(name)?);
        }
        let held = self.part_first..=self.part_last;
        match self.part {
            0 if held == (0..=0) => Ok(generator),
            HIDESEEK_PART_STARTS => Ok(generator.starts(held)),
            HIDESEEK_PART_TARGETS => Ok(generator.targets(held)),
            _ => Err(bad_argument(
                "options.part",
                "must be HIDESEEK_PART_STARTS or HIDESEEK_PART_TARGETS for a part",
            )),
        }
    }
}

fn layout_named(name: &str) -> Result<LayoutKind, Failure> {
    let found = LayoutKind::ALL.iter().copied().find(|layout| layout.name() == name);
    found.ok_or_else(|| {
        let names: Vec<&str> = LayoutKind::ALL.iter().map(|layout| layout.name()).collect();
        bad_argument("options.layout", &format!("is {name:?}, and not one of {}", names.join(", ")))
    })
}
