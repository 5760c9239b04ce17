use hideseek::{Generator, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let table = Generator::new(Rules::new("-1,/2,/3", 1..=1000)?).generate()?;
    Ok(table.save(std::env::var("OUT_DIR")? + "/to-one.hst")?)
}
