//! The `check` command, which tests a program as a judge would.
//!
//! The program is run once for each *case*, which is a pair. If it fails one, that is *shrunk*:
//! smaller pairs are tried until none of them fails, and the last failure is reported.

mod capture;
mod cases;
mod checker;
mod judge;
mod pair_file;
mod problem;
mod program;
mod random;
mod scope;
mod shrink;
mod study;
mod template;

use hideseek::{Pair, QueryError, Solver};

use crate::args::{Answer, Check};
use crate::failure::Failure;
use crate::output;
use crate::progress::{Progress, with_spinner};
use crate::puzzle::Workload;
use crate::resources::can_allocate;
use checker::Checker;
use judge::Verdict;
use program::Program;
use scope::Scope;
use template::Template;

pub fn run(args: &Check) -> Result<(), Failure> {
    args.window.check_for(&args.subject)?;
    let puzzle = args.subject.open(Workload::Cases, args.threads.count())?;
    puzzle.require_positions("check gives a program positions, as a judge does")?;
    if puzzle.solver().table().is_some_and(|table| table.decimals() > 0) {
        return Err(Failure::usage(
            "the table has decimals, and check expects whole distances; generate it with --scale",
        ));
    }
    let solver = puzzle.solver();
    let problem = args.subject.rules.preset.as_deref().and_then(problem::find);
    let scope = Scope::new(solver, problem, &args.window)?;
    let answer = args.answer.or(problem.map(|problem| problem.answer)).unwrap_or_default();
    if !matches!(answer, Answer::Distance) && solver.table().is_some_and(|table| !table.has_moves())
    {
        return Err(args.subject.failure(QueryError::MovesLeftOut));
    }
    let cases = find_cases(args, solver, &scope, answer)?;
    if args.list {
        let lines: String =
            cases.iter().map(|Pair { start, target }| format!("{start} {target}\n")).collect();
        return output::print(lines.as_bytes());
    }

    let template = Template::new(&args.stdin, varying_ends(args, &scope, &cases))?;
    let program = Program::new(&args.program, template, args.timeout)?;
    let checker = Checker { program, solver, answer, args };
    let count = cases.len();
    let cases = cases::by_size(cases);
    let Some(verdict) = checker.first_failure(&cases, None, &Progress::new("checking"))? else {
        return output::print(format!("ok: all {count} cases pass\n").as_bytes());
    };
    // Nothing says which other pairs a file's problem allows, and its smallest have passed.
    let is_from_file = args.pairs.is_some();
    report(if is_from_file { verdict } else { shrink::shrink(&checker, &scope, &cases, verdict)? })
}

fn find_cases(
    args: &Check,
    solver: Solver<'_>,
    scope: &Scope,
    answer: Answer,
) -> Result<Vec<Pair>, Failure> {
    if let Some(path) = &args.pairs {
        return pair_file::read(path, solver, scope, answer);
    }
    if !can_allocate(args.cases * cases::BYTES_PER_CASE) {
        return Err(Failure::data(format!("not enough memory to choose {} cases", args.cases)));
    }
    let choose = || cases::choose(solver, scope, answer, args.cases, args.seed);
    let cases = with_spinner("choosing cases", choose);
    if cases.is_empty() {
        return Err(Failure::usage(format!(
            "found no pair whose answer a program could print, among {scope}"
        )));
    }
    Ok(cases)
}

/// Whether the program may be asked more than one start, and more than one target.
fn varying_ends(args: &Check, scope: &Scope, cases: &[Pair]) -> Pair<bool> {
    let extremes = [scope.lowest(), scope.highest()];
    let pairs = if args.pairs.is_some() { cases } else { &extremes };
    Pair {
        start: pairs.iter().any(|pair| pair.start != pairs[0].start),
        target: pairs.iter().any(|pair| pair.target != pairs[0].target),
    }
}

fn report(verdict: Verdict) -> Result<(), Failure> {
    let Verdict { pair: Pair { start, target }, kind, expected, got, details } = verdict;
    let details: String = details.into_iter().map(|detail| detail + "\n").collect();
    let report =
        format!("{kind}: {start} {target}\nexpected: {expected}\ngot:      {got}\n{details}");
    // The status tells of the failure even if nobody reads the report.
    let _ = output::print(report.as_bytes());
    Err(Failure::Reported)
}
