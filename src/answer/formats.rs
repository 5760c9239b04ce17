//! The choices that a stream offers: what to answer, and how the input and the output are written.

/// What to answer for each pair.
///
/// ```
/// use hideseek::stream::{Question, Stream};
///
/// let mut output = Vec::new();
/// Stream::new(hideseek::classic()).question(Question::Count).run(&b"5 17"[..], &mut output)?;
/// assert_eq!(output, b"4\n2\n");
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The distance.
    #[default]
    Distance,
    /// The distance and one shortest route.
    Path,
    /// The distance and the number of shortest routes.
    Count,
}

/// How the pairs are written.
///
/// ```
/// use hideseek::stream::{InputFormat, Stream};
///
/// let input = [5, 0, 0, 0, 17, 0, 0, 0];
/// let mut output = Vec::new();
/// Stream::new(hideseek::classic()).input_format(InputFormat::U32Le).run(&input[..], &mut output)?;
/// assert_eq!(output, b"4\n");
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Lines of text.
    #[default]
    Text,
    /// The start and then the target, each a little-endian `u32`.
    U32Le,
}

/// How the answers are written. The [module](crate::stream) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// As a judge expects. Unreachable is `-1`.
    #[default]
    Text,
    /// A header and one row per pair. Unreachable is an empty cell.
    Csv,
    /// One object per line. Unreachable is `null`.
    Json,
    /// A little-endian `u32` per pair, for distances alone. Unreachable is `0xFFFFFFFF`.
    U32Le,
    /// For routes alone, a line for each move: the move, where it leads and the cost so far, with
    /// tabs between. In a stream, an empty line ends each route.
    Steps,
}
