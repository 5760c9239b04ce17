//! A crate that embeds a table for its own rules, and links only the reader.

#![no_std]

pub static TABLE: &hideseek::Table =
    hideseek::include_table!(concat!(env!("OUT_DIR"), "/to-one.hst"));

pub static CLOCK: &hideseek::Table =
    hideseek::include_table!(concat!(env!("OUT_DIR"), "/clock.hst"));
