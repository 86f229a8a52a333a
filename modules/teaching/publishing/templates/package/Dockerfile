# This image is public. Private cases and the seed are in each question's tests folder.
FROM debian:12
COPY . /opt/lockstep-package
RUN bash /opt/lockstep-package/setup.sh
