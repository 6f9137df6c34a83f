judge_folder(gradebook USES course report)
embed_files(gradebook pages.css)
