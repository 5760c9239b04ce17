fn main() {
    println!("{:?}", own_rules::TABLE.distance(10, 1));
}
