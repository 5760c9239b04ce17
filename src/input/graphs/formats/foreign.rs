//! Names the graph formats that we know and do not read, so that none is taken for an edge table.

use crate::input::error::StreamError;
use crate::input::graphs::source::Source;
use crate::input::text::spaces::trim;

/// A signature stands within so many lines.
const SIGNED_LINES: usize = 12;
const BY_NETWORKX: &str = "read it with networkx, and give that graph to the Python package";
const BY_HAND: &str = "list its edges, one on each line";

struct Format {
    name: &'static str,
    /// A line begins with one of these, in any case.
    signatures: &'static [&'static str],
    way_in: &'static str,
}

const FORMATS: [Format; 10] = [
    Format { name: "GraphML", signatures: &["<graphml"], way_in: BY_NETWORKX },
    Format { name: "GEXF", signatures: &["<gexf"], way_in: BY_NETWORKX },
    Format {
        name: "GML",
        signatures: &["graph [", "graph[", "node [", "creator \""],
        way_in: BY_NETWORKX,
    },
    Format {
        name: "Pajek",
        signatures: &["*vertices", "*network ", "*arcs", "*edges"],
        way_in: BY_NETWORKX,
    },
    Format { name: "LEDA", signatures: &["leda.graph"], way_in: BY_NETWORKX },
    Format {
        name: "node-link JSON",
        signatures: &[
            "{\"directed\": true, \"multigraph\"",
            "{\"directed\": false, \"multigraph\"",
            "\"multigraph\":",
        ],
        way_in: BY_NETWORKX,
    },
    Format {
        name: "OpenStreetMap XML",
        signatures: &["<osm"],
        way_in: "read it with OSMnx, and give that graph to the Python package",
    },
    Format {
        name: "TNTP",
        signatures: &["<number of ", "<first thru node>", "<end of metadata>"],
        way_in: "list its edges, one on each line, without those that cross a closed zone",
    },
    Format {
        name: "TSPLIB",
        signatures: &["node_coord_section", "edge_weight_type"],
        way_in: BY_HAND,
    },
    Format { name: "SteinLib", signatures: &["33d32945", "section graph"], way_in: BY_HAND },
];

pub fn refuse_if_known(source: &Source<'_>) -> Result<(), StreamError> {
    for line in source.head_lines().take(SIGNED_LINES).map(|head| head.line) {
        let text = String::from_utf8_lossy(trim(line.text)).to_lowercase();
        // XML may have its declaration and its first element on one line.
        let text = text.split_once("?>").map_or(&*text, |(_, rest)| rest.trim_start());
        let is_signed = |format: &&Format| {
            format.signatures.iter().any(|signature| text.starts_with(signature))
        };
        let is_dot = text.ends_with('{')
            && ["graph", "digraph", "strict "].iter().any(|word| text.starts_with(word));
        let dot = Format { name: "Graphviz", signatures: &[], way_in: BY_NETWORKX };
        if let Some(Format { name, way_in, .. }) =
            FORMATS.iter().find(is_signed).or(is_dot.then_some(&dot))
        {
            let cause =
                format!("this is a {name} file, a format that hideseek does not read; {way_in}");
            return Err(line.place().refuse(cause));
        }
    }
    Ok(())
}
