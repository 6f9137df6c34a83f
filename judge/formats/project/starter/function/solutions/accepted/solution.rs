pub fn total(a: &[i32]) -> i64 {
    a.iter().map(|&number| i64::from(number)).sum()
}
