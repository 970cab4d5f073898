"""What a running server needs beside its database: a cache, background jobs and subprocesses."""
