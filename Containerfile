# docker build -t judge -f Containerfile .
# docker run --rm -it -v "$PWD:/root/work" judge run office
FROM debian:13 AS build
COPY . /source
RUN /source/scripts/package

FROM debian:13
COPY --from=build /source/dist/ /packages/
RUN apt-get update && \
    apt-get install -y --no-install-recommends /packages/*.deb git pandoc python3 && \
    rm -rf /packages /var/lib/apt/lists/*
# Only root can enter /root. That hides your files from programs that run as other users, even on a
# mount that ignores permissions.
WORKDIR /root/work
ENTRYPOINT ["judge"]
