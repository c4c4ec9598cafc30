//! Learns a new page's labels and names from its figures.
