// Is compiled with each submission in Rust, which it finds as solution.rs.
mod solution;

fn main() {
    let line = std::io::stdin().lines().nth(1).unwrap().unwrap();
    let a: Vec<i32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
    println!("{}", solution::total(&a));
}
