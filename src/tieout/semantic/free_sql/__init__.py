"""SQL that a person or a language model wrote: MEASURE() in it, and what its columns mean."""
