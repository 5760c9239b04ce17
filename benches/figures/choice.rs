//! The default choice of layout, beside naming each layout. All have one thread. Files that are named
//! after the section come too.

use std::time::Instant;

use hideseek::{Edge, Edges, Generator, LayoutKind, Rules};

use crate::graphs::{self, Graph};
use crate::report::{self, Chart};

const ROUNDS: usize = 3;

enum Job {
    Listed(Box<Edges>),
    Written(Box<Rules>),
}

struct Outcome {
    layout: String,
    megabytes: f64,
    seconds: f64,
}

impl Job {
    /// Gives `None` if the table is refused, or takes longer than `patience` seconds.
    fn run(&self, kind: Option<LayoutKind>, patience: f64) -> Option<Outcome> {
        let started = Instant::now();
        let generator = match self {
            Self::Listed(edges) => Generator::listed(edges),
            Self::Written(rules) => Generator::new(**rules),
        };
        let generator = kind.into_iter().fold(generator.threads(1), Generator::layout);
        let table =
            generator.cancel_if(|| started.elapsed().as_secs_f64() > patience).generate().ok()?;
        Some(Outcome {
            seconds: started.elapsed().as_secs_f64(),
            layout: table.layout().to_string().split(',').next().unwrap().into(),
            megabytes: table.as_bytes().len() as f64 / 1e6,
        })
    }
}

fn graphs() -> Vec<Graph> {
    let named = |name: &str, edges| Graph { name: name.into(), edges };
    let rooms = crate::maps::rooms(200).into_bytes();
    let dslr = |x: u32| {
        [2 * x % 10_000, (x + 9999) % 10_000, x % 1000 * 10 + x / 1000, x % 10 * 1000 + x / 10]
    };
    let switches = |x: u32| (0..14).map(move |bit| Edge::to(x ^ 1 << bit));
    let mut with_costs = graphs::scale_free(20_000);
    with_costs.iter_mut().for_each(|[from, to, cost]| *cost = 1 + (*from * 31 + *to) % 999);
    let made_up = [
        named(
            "Rooms, 200 x 200",
            Edges::grid(200, 200, 1, |x, y| rooms[(201 * y + x) as usize] == b'.').unwrap(),
        ),
        named("A field of 128 x 128", graphs::field(128, 10)),
        named("A field of 316 x 316", graphs::field(316, 10)),
        named("A field of 512 x 512", graphs::field(512, 10)),
        Graph::two_way("Roads, 10,000", &graphs::roads(100)),
        Graph::two_way("The same, and a node joined to all", &graphs::roads_with_depot(100, 1)),
        Graph::two_way("Roads, 100,000", &graphs::roads(316)),
        Graph::two_way(
            "The same, and a node joined to 1 in 100",
            &graphs::roads_with_depot(316, 100),
        ),
        Graph::two_way("Scale-free, 3,000", &graphs::scale_free(3000)),
        Graph::two_way("Scale-free, 57,000", &graphs::scale_free(57_000)),
        Graph::two_way("Scale-free with costs, 20,000", &with_costs),
        named("Baekjoon 9019", Edges::from_fn(0..=9999, |x| dslr(x).map(Edge::to)).unwrap()),
        named("14 switches", Edges::from_fn(0..=(1 << 14) - 1, switches).unwrap()),
    ];
    made_up.into_iter().chain(graphs::named_files().map(|path| Graph::read(&path))).collect()
}

pub fn beside_each_layout(_: &mut Chart) {
    report::heading(&[
        "Graph: its layout, and the quickest",
        "MB",
        "seconds",
        "times as long as naming it",
        "times as long as the quickest",
        "times as small as that",
    ]);
    let listed = graphs().into_iter().map(|graph| (graph.name, Job::Listed(graph.edges.into())));
    let written = ["+1,-1,*2,-10", "+5,*2,*3", "*3+1,/2", "+2,-3,*2+1,/5"].map(|moves| {
        (
            format!("`{moves}` on 0..=20000"),
            Job::Written(Rules::new(moves, 0..=20_000).unwrap().into()),
        )
    });
    for (name, job) in listed.chain(written) {
        let by_time = |a: &Outcome, b: &Outcome| a.seconds.total_cmp(&b.seconds);
        let mut defaults = Vec::new();
        let mut named = Vec::new();
        for _ in 0..ROUNDS {
            let default = job.run(None, f64::INFINITY).unwrap();
            for &kind in LayoutKind::ALL {
                let is_chosen = kind.name() == default.layout;
                named.extend(
                    job.run(Some(kind), if is_chosen { f64::INFINITY } else { default.seconds }),
                );
            }
            defaults.push(default);
        }
        let default = defaults.into_iter().min_by(by_time).unwrap();
        named.sort_by(by_time);
        let same = named.iter().find(|outcome| outcome.layout == default.layout).unwrap();
        let quickest = &named[0];
        report::numbers(
            &format!("{name}: {}, {}", default.layout, quickest.layout),
            [
                default.megabytes,
                default.seconds,
                default.seconds / same.seconds,
                default.seconds / quickest.seconds,
                quickest.megabytes / default.megabytes,
            ],
        );
    }
}
