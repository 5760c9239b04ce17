//! The traits of each public type. This file has only to compile.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};

use hideseek::stream::{
    BadRow, Comma, GraphFile, InputFormat, Note, OutputFormat, Question, Reading, Stream,
    StreamError,
};
use hideseek::{
    Edge, EdgeError, Edges, FileError, GenerateError, Generator, Kernel, Layout, LayoutKind, Leg,
    LoadError, Move, Path, Preset, QueryError, RouteCount, Rules, RulesError, Solver, Step, Table,
    Verified, Verifier, VerifyError,
};

macro_rules! implements {
    ($($type:ty),+: $bounds:tt) => { $(implements!(@ $type: $bounds);)+ };
    (@ $type:ty: [$($bounds:tt)+]) => {
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin + $($bounds)+>() {}
            check::<$type>()
        };
    };
}

implements!(Rules, Move, Kernel: [Copy + Eq + Hash + Display + UnwindSafe]);
implements!(Layout: [Copy + Eq + Display]);
implements!(Preset, Step: [Copy + Eq]);
implements!(Question, InputFormat, OutputFormat: [Copy + Eq + Default]);
implements!(LoadError, QueryError, GenerateError, VerifyError: [Copy + Eq + Error]);
implements!(RulesError, BadRow: [Clone + Eq + Error]);
implements!(FileError, StreamError: [Error]);
implements!(RouteCount: [Clone + Eq + Display]);
implements!(Table<'static>: [UnwindSafe + RefUnwindSafe]);
implements!(Path<'static>: [Clone + FusedIterator<Item = Result<Step, QueryError>> + UnwindSafe]);
implements!(Generator<'static>, Verifier<'static>, Stream<'static>: [Sized]);
implements!(Solver<'static>: [Copy + From<&'static Table<'static>> + UnwindSafe + RefUnwindSafe]);
implements!(Edge<'static>, Reading: [Clone + Eq + UnwindSafe + RefUnwindSafe]);
implements!(Edges, GraphFile: [Clone + UnwindSafe + RefUnwindSafe]);
implements!(EdgeError: [Clone + Eq + Error + UnwindSafe + RefUnwindSafe]);
implements!(Verified: [Copy + Eq + Display + UnwindSafe + RefUnwindSafe]);
implements!(Comma, Leg, LayoutKind: [Copy + Eq + UnwindSafe + RefUnwindSafe]);
implements!(Note: [Clone + Eq + Display + UnwindSafe + RefUnwindSafe]);
