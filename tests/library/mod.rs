//! The library, through its public interface.

mod classic;
mod cuts;
mod damage;
mod format;
mod frames;
mod fuzz;
mod graph_files;
mod known_answers;
mod listed;
mod long_routes;
mod random_rules;
mod rows;
mod rules;
mod sections;
mod spellings;
mod wide;
