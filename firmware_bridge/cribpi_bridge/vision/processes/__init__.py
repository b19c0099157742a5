"""The camera's and the photo reader's processes, and the server's side of each."""
