//! What only the web app asks for. It is no part of the package's interface.
