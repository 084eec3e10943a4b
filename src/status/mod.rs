//! A first judgement of the whole board: pass-alive stones, then playouts.
