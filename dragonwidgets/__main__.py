from dragonwidgets.app.cli import main

main()
