//! The network and the playouts against their plain twins.

mod network;
mod playouts;
