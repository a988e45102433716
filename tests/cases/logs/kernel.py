def scale(out, n):
    row = program_id(0)
    x = load(out + (row + 0))
    store(out, largest(x))
