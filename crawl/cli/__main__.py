from crawl.cli.main import main

main()
