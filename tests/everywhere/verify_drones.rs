//! `verify --json` for the game with sticks, for `scripts/everywhere`.

#[path = "../api_0_2/drones.rs"]
mod drones;

use reprise::engine::replay::verify;

fn main() {
    for path in std::env::args_os().skip(1) {
        println!("{}", verify::<drones::Drones>(path).to_json());
    }
}
