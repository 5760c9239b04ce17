//! The library, through its public interface.

mod cells;
mod choice;
mod classic;
mod cuts;
mod damage;
mod format;
mod frames;
mod fuzz;
mod graph_files;
mod graph_layouts;
mod hubs;
mod ids;
mod known_answers;
mod listed;
mod long_routes;
mod maps;
mod matrices;
mod random_rules;
mod rows;
mod rules;
mod sections;
mod spellings;
mod units;
mod version_4;
mod wide;
