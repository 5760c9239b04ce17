//! Prints the tables that are built into the page, as JSON: a map, and the presets whose tables are
//! small enough. `build.js` runs it.

use std::error::Error;

use hideseek::stream::GraphReader;
use hideseek::{GenerateError, Generator, Preset, Rules};
use serde_json::{Value, json};

const MOST_BYTES: u64 = 16 << 10;
/// Colons are long grass, and tildes are water.
const GARDEN: &str = include_str!("../../page/garden.txt");

fn garden() -> Result<Value, Box<dyn Error>> {
    let reader = GraphReader::new().grid(true).diagonals(true).decimals(1);
    let graph = reader.terrain(":", 2.0).terrain("~", 4.0).read(GARDEN.as_bytes())?;
    let table = Generator::listed(&graph.edges).generate()?;
    Ok(json!({ "name": "garden", "about": "a map", "bytes": table.as_bytes() }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut presets = vec![garden()?];
    for preset in Preset::ALL {
        let table =
            match Generator::new(Rules::preset(preset.name)?).max_size(MOST_BYTES).generate() {
                Err(GenerateError::TooLarge { .. }) => continue,
                table => table?,
            };
        let (judge, number) = preset.problems.first().ok_or("a preset has no problem")?;
        let about = format!("{judge} {number}");
        presets.push(json!({ "name": preset.name, "about": about, "bytes": table.as_bytes() }));
    }
    println!("{}", Value::from(presets));
    Ok(())
}
