//! Answers known from elsewhere: the judges' samples, and pairs that trip up wrong solutions.

use crate::common;

/// Start, target, distance and, where it is known, the number of routes.
type Known = (u32, u32, Option<u32>, Option<u64>);

fn check(table: &hideseek::Table, answers: &[Known]) {
    for &(start, target, distance, routes) in answers {
        assert_eq!(table.distance(start, target), Ok(distance), "{start} to {target}");
        let path = table.path(start, target).unwrap();
        let cost = path.map(|path| path.map(|step| step.unwrap().by.cost()).sum());
        assert_eq!(cost, distance, "{start} to {target}");
        if routes.is_some() {
            assert_eq!(table.count(start, target).unwrap().to_u64(), routes, "{start} to {target}");
        }
    }
}

#[test]
fn classic_rules() {
    let table = hideseek::classic();
    check(
        table,
        &[
            (5, 17, Some(4), Some(2)),
            (5, 5, Some(0), Some(1)),
            (0, 0, Some(0), Some(1)),
            (0, 1, Some(1), Some(1)),
            (6, 3, Some(3), Some(1)),
            (5, 9, Some(2), Some(1)),
            (3, 43, Some(6), Some(1)),
            (15964, 89498, Some(4781), Some(2)),
            (50001, 100000, Some(2), Some(1)),
            (100000, 0, Some(100000), Some(1)),
            (0, 100000, Some(22), Some(8)),
            (1, 2, Some(1), Some(2)),
            (1, 3, Some(2), Some(2)),
        ],
    );
}

#[test]
fn an_odd_bound_rules_out_overshooting() {
    let table = &common::table("+1,-1,*2", 0, 199);
    check(table, &[(100, 199, Some(3), Some(1))]);
}

#[test]
fn baekjoon_13549() {
    let table = &common::table("+1,-1,*2:0", 0, 100000);
    check(
        table,
        &[
            (5, 17, Some(2), None),
            (1, 2, Some(0), None),
            (1, 4, Some(0), None),
            (4, 6, Some(1), None),
        ],
    );
}

#[test]
fn codeforces_520b() {
    let table = &common::table("-1,*2", 1, 20000);
    check(table, &[(4, 6, Some(2), Some(1))]);
}

#[test]
fn baekjoon_25418() {
    let table = &common::table("+1,*2", 1, 1000000);
    check(table, &[(7, 77, Some(7), Some(1)), (77, 7, None, Some(0))]);
}

#[test]
fn leetcode_2998() {
    let table = &common::table("+1,-1,/5,/11", 1, 20000);
    check(table, &[(54, 2, Some(4), Some(3)), (6969, 163, Some(42), Some(1))]);
}

#[test]
fn baekjoon_1463() {
    let table = &common::table("-1,/2,/3", 1, 1000);
    check(table, &[(10, 1, Some(3), Some(1))]);
}

#[test]
fn atcoder_agc044_a() {
    let table = &common::table("+1:8,-1:8,*2:1,*3:2,*5:4", 0, 1000);
    check(table, &[(0, 11, Some(20), Some(3))]);
}

#[test]
fn baekjoon_5014() {
    let table = &common::table("+2,-1", 1, 10);
    check(table, &[(1, 10, Some(6), Some(4))]);
}

#[test]
fn baekjoon_12761() {
    let table = &common::table("+1,-1,+2,-2,+3,-3,*2,*3", 0, 1000);
    check(table, &[(1, 20, Some(4), Some(20))]);
}

#[test]
fn baekjoon_16953() {
    let table = &common::table("*2,*10+1", 1, 1000);
    check(table, &[(2, 162, Some(4), Some(1))]);
}
