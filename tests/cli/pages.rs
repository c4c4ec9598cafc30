//! Pages as docs sites write them.
