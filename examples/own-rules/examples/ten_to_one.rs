fn main() {
    println!("{:?} {:?}", own_rules::TABLE.distance(10, 1), own_rules::CLOCK.distance(0, 1));
}
