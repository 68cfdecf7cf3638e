//! This crate only has cargo fetch and compile Luau, which check.cpp links against.
