//! The ttir checker and the ttir-opt pass driver.
