"""Past threads and reports, and who may see them."""
