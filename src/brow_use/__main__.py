from brow_use.cli.main import main

main()
