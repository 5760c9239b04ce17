//! One pair, a batch and a row from the embedded table. It needs no feature.

fn main() -> Result<(), hideseek::QueryError> {
    let table = hideseek::classic();
    println!("5 to 17: {:?}", table.distance(5, 17)?);

    let mut out = [0; 3];
    table.distances_into(&[5, 6, 0], &[17, 3, 100_000], &mut out)?;
    println!("a batch: {out:?}");

    let mut row = vec![0; table.rules().positions()];
    table.row_into(0, &mut row)?;
    println!("the longest distance from 0: {:?}", row.iter().max());
    Ok(())
}
